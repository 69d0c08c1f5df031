"""What the ending of a predicate claims: 食べた, 食べなかった, 食べたい, 食べたら."""

from typing import Literal

# Plain bits: an enum.Flag is many times slower.
NEGATIVE, DESIRE, PASSIVE, POTENTIAL, CAUSATIVE, CONDITIONAL, UNREAL, SEEMING, EASY, HARD, WISH = (
    1 << bit for bit in range(11)
)
PAST, REQUEST, VOLITION, OBLIGATION, PERMISSION, EXPERIENCE, EXCESS, PURPOSE, BEGUN, FINISHED = (
    1 << bit for bit in range(11, 21)
)
MUST_AGREE = PAST - 1
"""A pattern and an utterance must agree on these. The others only count when the pattern has them."""

NAMES = {
    NEGATIVE: "negative",
    DESIRE: "a desire",
    PASSIVE: "passive",
    POTENTIAL: "potential or passive",
    CAUSATIVE: "causative",
    CONDITIONAL: "a condition",
    UNREAL: "not claimed as fact",
    SEEMING: "only how it looks",
    EASY: "about being easy",
    HARD: "about being hard",
    WISH: "a wish about someone else",
    PAST: "past",
    REQUEST: "a request",
    VOLITION: "a proposal",
    OBLIGATION: "an obligation",
    PERMISSION: "about permission",
    EXPERIENCE: "about experience",
    EXCESS: "about excess",
    PURPOSE: "a purpose",
    BEGUN: "about beginning",
    FINISHED: "about finishing",
}

Head = Literal["verb", "adjective", "noun"]


def disagreement(wanted: int, found: int) -> int:
    """The claims that keep an utterance's predicate from matching a pattern's; 0 when it matches."""
    if wanted & REQUEST:  # 教えて also takes 教えてほしい.
        wanted, found = wanted & ~WISH, found & ~WISH
    return (wanted ^ found) & MUST_AGREE | wanted & ~found
