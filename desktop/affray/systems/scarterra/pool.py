"""The roll: a pool of d10s against a difficulty."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import NamedTuple

from affray.engine.dice.questions import Answer, DieMark, Question, whole_number
from affray.engine.dice.sums import Sum, Term, chain, signed
from affray.engine.dice.table import Table
from affray.engine.errors import BadAnswer, Illegal
from affray.engine.state.fighter import Fighter

# The most that can be declared. An attack's extra successes may take its damage pool further.
MAX_DICE = 100
_MOST_ROLLED = 4 * MAX_DICE
EASIEST, HARDEST = 2, 10
USUAL = Sum.of(Term(6, "as usual"))
NO_WILLPOWER_HERE = "Willpower buys a success only on an action or a footing roll"
# A typed botch, as an answer's total. An answer's verdict is its yes to spending Willpower.
_BOTCH_TOTAL = -1


class Score(NamedTuple):
    successes: int = 0
    botch: bool = False
    # One of the successes was bought with Willpower.
    willed: bool = False

    def __str__(self) -> str:
        if self.botch:
            return "botch"
        count = "1 success" if self.successes == 1 else f"{self.successes} successes"
        return f"{count} with Willpower" if self.willed else count


NOTHING, BOTCH = Score(), Score(botch=True)
_SCORES = tuple(Score(successes) for successes in range(_MOST_ROLLED + 1))


def difficulty(
    base: Term, modifiers: Iterable[Term] = (), *, known: bool = True, ignore: Collection[str] = ()
) -> Sum:
    """Everything is added up first, and only the total is held to 2–10."""
    added = Sum.of(base, modifiers, known=known, ignore=ignore)
    return brought_to(added, min(HARDEST, max(EASIEST, added.total)))


def brought_to(added: Sum, limit: int) -> Sum:
    if limit == added.total or not added.known:
        return added
    term = Term(limit - added.total, f"limit of {limit}", "limit")
    return added._replace(modifiers=(*added.modifiers, term), total=limit)


def dice_count(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


@dataclass(frozen=True, slots=True, eq=False)
class Pool(Question[Score]):
    characters = "0123456789/!BN"

    size: Sum
    difficulty: Sum = USUAL
    _: KW_ONLY
    # Damage and soak give an amount, and neither pass nor fail.
    counts_levels: bool = False
    ones_cancel: bool = True
    specialty: bool = False
    # Willpower was declared beforehand.
    willed: bool = False
    # Why `!` cannot spend it, if it cannot.
    no_willpower: str = NO_WILLPOWER_HERE
    # Extra successes were added to a pool that was within the limit when it was declared.
    swollen: bool = False
    # Its name already says what is rolled, as "Willpower" does.
    named_for_traits: bool = False

    @property
    def hint(self) -> str:  # type: ignore[override]
        """Only the keys that this roll takes."""
        keys = "type the successes, B botch"
        if self.difficulty.known:
            keys += ", / faces"
        if not (self.no_willpower or self.willed):
            keys += ", ! Willpower"
        return keys

    @property
    def dice(self) -> tuple[int, ...]:
        return (10,) * self.size.total if self.size.known else ()

    @property
    def empty(self) -> bool:
        return self.size.total <= 0 and self.size.known

    @property
    def spent(self) -> str:
        """Why an action with this pool cannot be attempted, or ""."""
        return f"{self.name} has no dice left ({self.size}), so it cannot be attempted" if self.empty else ""

    @property
    def too_large(self) -> str:
        if self.size.total <= MAX_DICE:
            return ""
        return f"{self.name} would take {self.size.total} dice, and Affray rolls at most {MAX_DICE}"

    @property
    def brief(self) -> str:
        count = dice_count(self.size.total) if self.size.known else "own pool"
        if self.difficulty.known:
            return f"{count} at {self.difficulty.total}"
        harder = sum(term.value for term in self.difficulty.modifiers)
        return f"{count}, difficulty {signed(harder)}" if harder else count

    @property
    def prompt(self) -> str:
        return self._in_words("at difficulty")

    def _in_words(self, at: str) -> str:
        size, target = self.size, self.difficulty
        words = str(size)
        if size.known:
            words = dice_count(size.total)
            if size.modifiers or not self.named_for_traits:
                words += f" ({size if size.modifiers else size.base.reason})"
        if not target.known:
            words += f" at {target}"
        else:
            reasons = f" ({target.base.value}{chain(target.modifiers)})" if target.modifiers else ""
            words += f" {at} {target.total}{reasons}"
        if self.specialty:
            words += ", 10s count twice"
        if self.willed:
            words += ", then 1 for Willpower"
        return words

    def read(self, faces: Sequence[int]) -> Score:
        score = self._natural(faces)
        return _bought(score) if self.willed else score

    def _natural(self, faces: Sequence[int]) -> Score:
        least = self.difficulty.total
        highs = len([face for face in faces if face >= least])
        ones = faces.count(1) if self.ones_cancel else 0
        if not highs:
            return BOTCH if ones else NOTHING
        if self.specialty:
            highs += faces.count(10)
        return _SCORES[highs - ones] if highs > ones else NOTHING

    def take(self, answer: Answer) -> Score:
        if answer.verdict and not self.willed and self.no_willpower:
            raise BadAnswer(self.no_willpower)
        score = self._from_faces(answer.faces) if answer.total is None else self._from_total(answer.total)
        return _bought(score) if self.willed or answer.verdict else score

    def _from_faces(self, faces: Sequence[int]) -> Score:
        if not faces:
            raise BadAnswer(f"{self.name}: {self.hint}")
        if not self.difficulty.known:
            raise BadAnswer(f"{self.name}: the difficulty is on paper, so type the successes")
        if self.size.known and len(faces) != self.size.total:
            raise BadAnswer(f"{self.name} takes {dice_count(self.size.total)}, not {len(faces)}")
        if not self.size.known and len(faces) > MAX_DICE:
            raise BadAnswer(f"{self.name}: Affray reads at most {MAX_DICE} dice")
        for face in faces:
            if not 1 <= face <= 10:
                raise BadAnswer(f"{self.name}: a d10 cannot show {face}")
        return self._natural(faces)

    def _from_total(self, total: int) -> Score:
        if total == _BOTCH_TOTAL:
            return BOTCH if self.ones_cancel else NOTHING
        count = self.size.total if self.size.known else MAX_DICE
        if not 0 <= total <= (2 * count if self.specialty else count):
            raise BadAnswer(
                f"{self.name}: {dice_count(count)} cannot give {total} successes (/ starts faces)"
            )
        return _SCORES[total]

    def parse(self, text: str, *, entered: bool) -> Answer | None:
        spends = True if "!" in text else None
        if spends and not self.willed and self.no_willpower:
            raise BadAnswer(self.no_willpower)
        text = text.replace("!", "")
        if text in ("B", "N"):
            return Answer(total=_BOTCH_TOTAL if text == "B" else 0, verdict=spends)
        digits = text.removeprefix("/")
        if digits.strip("0123456789") or (entered and not digits):
            raise BadAnswer(f"{self.name}: {self.hint}")
        if text == digits:
            return Answer(total=whole_number(text, self.name), verdict=spends) if entered else None
        if entered or (self.size.known and len(digits) >= self.size.total):
            return Answer(tuple(int(digit) or 10 for digit in digits), verdict=spends)
        return None

    def outcomes(self) -> Iterable[tuple[Score, float]]:
        count, least = self.size.total, self.difficulty.total
        nets = _nets(count, least, self.ones_cancel, self.specialty)
        botch = ((least - 1) / 10) ** count - ((least - 2) / 10) ** count if self.ones_cancel else 0.0
        scores = [(_SCORES[net], chance) for net, chance in enumerate(nets[count + 1 :], 1) if chance]
        none = sum(nets[: count + 1])
        if self.willed:
            return [(_bought(score), chance) for score, chance in [(NOTHING, none), *scores]]
        return [*([(BOTCH, botch)] if botch else []), (NOTHING, max(0.0, none - botch)), *scores]

    def describe(self, answer: Answer, result: Score) -> str:
        faces = f" [{' '.join(map(str, answer.faces))}]" if answer.faces else ""
        return f"{result} on {self._in_words('at')}{faces}"

    def succeeded(self, result: Score) -> bool | None:
        return None if self.counts_levels else result.successes > 0

    def marks(self, faces: Sequence[int]) -> Sequence[DieMark]:
        least = self.difficulty.total
        return ["success" if f >= least else "one" if f == 1 and self.ones_cancel else "plain" for f in faces]


def _bought(score: Score) -> Score:
    """The success comes after the 1s have cancelled, so the roll can neither fail nor botch."""
    return Score(score.successes + 1, willed=True)


@cache
def _nets(count: int, least: int, ones_cancel: bool, specialty: bool) -> tuple[float, ...]:
    """The chance of each value of successes less 1s, from −count up."""
    if count <= 0:
        return (1.0,)
    fewer = _nets(count - 1, least, ones_cancel, specialty)
    # The chances that one more die takes a success away, does nothing, adds one and adds two.
    one = 0.1 if ones_cancel else 0.0
    low = (least - 2 if ones_cancel else least - 1) / 10
    high = (10 - least if specialty else 11 - least) / 10
    two = 0.1 if specialty else 0.0
    padded = (0.0, 0.0, 0.0, *fewer, 0.0, 0.0, 0.0)
    return tuple(
        [
            one * a + low * b + high * c + two * d
            for a, b, c, d in zip(padded[3:], padded[2:], padded[1:], padded, strict=False)
        ][: len(fewer) + (3 if specialty else 2)]
    )


def roll(table: Table, who: Fighter, pool: Pool) -> Score:
    """A pool of no dice scores nothing, and nobody is asked."""
    size = pool.size
    if size.total <= 0 and size.known:
        return _bought(NOTHING) if pool.willed else NOTHING
    if size.total > MAX_DICE and not pool.swollen:
        raise Illegal(pool.too_large)
    return table.ask(who, pool)
