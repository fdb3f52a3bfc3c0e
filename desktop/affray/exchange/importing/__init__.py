"""From pasted text and files to profiles. `reader` takes the text through the five steps."""
