"""Scarterra, Scalenex's game of d10 dice pools."""
