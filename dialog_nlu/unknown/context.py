"""The features of a noun's context: its own utterance, and the dialogue before it."""

from collections import Counter
from collections.abc import Sequence

from dialog_nlu.lexicon.categories import ABSTRACT
from dialog_nlu.words.phrases import is_coordination, link
from dialog_nlu.words.segment import CONTENT, PREDICATES, Lexeme

VECTOR_ROLES = (
    "predicate",
    "object of",
    "goal of",
    "subject of",
    "modifies",
    "listed with",
    "after",
    "before",
    "word",
    "asked",
    "said",
    "said earlier",
    "earlier predicate",
)
"""The roles whose value is one word, so that similar words can share their weights."""

HISTORY_USED = 2
"""Only this many of the latest utterances are read, however long the history is."""

_REACH = 20
_HISTORY_REACH = 60
_PREDICATE_ROLES = {
    "を": "object of",
    "": "object of",
    "に": "goal of",
    "へ": "goal of",
    "で": "goal of",
    "が": "subject of",
}
_LISTING = frozenset(("と", "や", "か", "、", "・", "より", "も"))
_QUESTION = frozenset(("?", "何", "どんな", "何処", "誰", "どの", "どちら", "何方"))
_ASKS_FOR = {"何処": "place", "誰": "person"}
_CHOOSING = frozenset(("好き", "何", "勧め", "お勧め", "御勧め", "気に入り", "お気に入り", "得意", "苦手", "嫌い"))
_ANSWER_ENDS = frozenset(("$", "です", "。", "!", "か", "だ", "と", "や"))
_EMPTY_PREDICATES = frozenset(("為る", "有る", "居る", "成る", "無い", "好き"))
# Each is the start of the features that are specific enough to find a stored example by.
KEY_ROLES = ("predicate:", "modifies:", "listed with:", "after:", "before:", "asked:", "next two:")


def _attachment(words: list[Lexeme], index: int, target: str) -> list[str]:
    """How the noun attaches to the words on either side."""
    found = link(words, index)
    particle = found.particle
    features = [f"particle:{particle}"]
    if found.head >= 0 and target not in (head := words[found.head]).surface:
        if is_coordination(found, words):
            features += [f"listed with:{head.key}", f"listed with category:{head.category}"]
        elif particle.endswith("の"):
            features += [f"modifies:{head.key}", f"modifies category:{head.category}"]
        else:
            features += [f"predicate:{head.key}", f"particle and predicate:{particle} {head.key}"]
            if particle in _PREDICATE_ROLES:
                features.append(f"{_PREDICATE_ROLES[particle]}:{head.key}")
    for before in range(index - 1, max(-1, index - 5), -1):
        word = words[before]
        if word.pos in CONTENT:
            if target not in word.surface:
                joint = "".join([between.surface for between in words[before + 1 : index]])
                features += [f"after:{word.key}", f"after phrase:{word.key} {joint}"]
                if word.category:
                    features.append(f"after category:{word.category} {joint}")
                    if joint[-1:] in _LISTING:
                        features += [f"listed with:{word.key}", f"listed with category:{word.category}"]
            break
    return features


def _word_features(word: Lexeme) -> list[str]:
    if word.pos != "noun" or len(word.tokens) == 1:
        return [f"word:{word.key}"]
    return [f"word:{word.key}", *[f"word:{token.lemma}" for token in word.tokens[-3:] if token.pos1 == "名詞"]]


def local_features(words: list[Lexeme], index: int) -> list[str]:
    """Nothing here depends on the noun itself: words that contain it are left out, as they would give it away."""
    target = words[index].surface
    features = _attachment(words, index, target)
    left = ["^", "^", *[word.key for word in words[max(0, index - 2) : index]]]
    right = [*[word.key for word in words[index + 1 : index + 4]], "$", "$", "$"]
    features += [
        f"previous:{left[-1]}",
        f"previous two:{left[-2]} {left[-1]}",
        f"next:{right[0]}",
        f"next two:{right[0]} {right[1]}",
        f"next three:{right[0]} {right[1]} {right[2]}",
        f"between:{left[-1]} {right[0]}",
    ]
    first = max(0, index - _REACH)
    is_first_after = True
    for position, word in enumerate(words[first : index + _REACH], first):
        if (word.pos in CONTENT or word.pos == "number") and target not in word.surface:
            features += _word_features(word)
            if word.category:
                features.append(f"{'near' if abs(position - index) < 5 else 'far'} category:{word.category}")
            if is_first_after and position > index:
                is_first_after = False
                features.append(f"before:{word.key}")
                if word.category:
                    features.append(f"before category:{right[0]} {word.category}")
    return list(dict.fromkeys(features))


def _kind_asked_for(question: list[Lexeme]) -> str | None:
    """The category that a question calls for: 好きなスポーツは, どんな映画, 趣味は何, どこ, 誰."""
    keys = ["", "", *[word.key for word in question], "", ""]
    for position in range(len(question) - 1, -1, -1):
        two_before, before, key, after, two_after = keys[position : position + 5]
        if key in _ASKS_FOR:
            return _ASKS_FOR[key]
        is_chosen = before in ("どんな", "どの") or (before in ("な", "の", "だ") and two_before in _CHOOSING)
        if question[position].category and (is_chosen or (after in ("は", "って") and two_after in _QUESTION | {""})):
            return question[position].category
    return None


def _reply_features(previous: list[Lexeme], follows: str, place: str) -> list[str]:
    """How the utterance just before sets up the noun."""
    asks = " ".join(sorted({word.key for word in previous if word.key in _QUESTION}))
    features = [f"question:{asks} {place}"]
    nouns = [word for word in previous if word.category and word.category not in ("time", "other")]
    if nouns:
        features += [
            f"last category:{nouns[-1].category} {follows}",
            f"final category:{nouns[-1].category} {'asked' if asks else 'said'} {place}",
        ]
    if asks or (previous and previous[-1].key in ("か", "は")):
        if kind := _kind_asked_for(previous):
            manner = "bare" if follows in _ANSWER_ENDS else "in a clause"
            features += [f"asked for category:{kind} {place}", f"answer category:{kind} {manner}"]
        if place == "first":
            predicates = [word for word in previous if word.pos in PREDICATES and word.key not in _EMPTY_PREDICATES]
            features += [f"asked:{word.key}" for word in nouns[-1:] + predicates[-1:]]
    return features


def _topic_features(before: list[Lexeme], after: list[Lexeme], follows: str) -> list[str]:
    """Which categories the talk is about."""
    concrete = [word for word in before + after if word.category and word.category not in ABSTRACT]
    if not concrete:
        return []
    counts = Counter([word.category for word in concrete])
    latest = next((word.category for word in reversed(before) if word.category in counts), "")
    return [
        f"topics:{' '.join(sorted(counts)[:3])}",
        f"latest category:{latest} {follows}",
        *[f"topic category:{category} {min(count, 3)}" for category, count in counts.items()],
        *[f"named category:{word.category}" for word in concrete if not (word.entry and word.entry.senses)],
    ]


def dialogue_features(words: list[Lexeme], index: int, history: Sequence[list[Lexeme]]) -> list[str]:
    """The question just asked, the topic, and how the noun was used before."""
    target = words[index].surface
    follows = words[index + 1].key if index + 1 < len(words) else "$"
    before = [word for word in words[max(0, index - _REACH) : index] if target not in word.surface]
    after = [word for word in words[index + 1 : index + _REACH] if target not in word.surface]
    # A noun that opens the utterance tends to answer or echo; one after others of its own tends not to.
    place = "later" if any(word.pos == "noun" for word in before) else "first"
    repeated = {word.key for word in before + after}
    features = []
    for distance, whole in enumerate(reversed(history)):
        earlier = whole[-_HISTORY_REACH:]
        role = "said earlier" if distance else "said"
        others = []
        for position, word in enumerate(earlier):
            if target in word.surface and word.pos == "noun":
                features.append(f"mentioned:{follows}")
                if word.surface == target:
                    features += [f"earlier {feature}" for feature in _attachment(earlier, position, target)]
                else:
                    features.append(f"earlier in:{word.surface.replace(target, '_')}")
                continue
            others.append(word)
            if word.pos in CONTENT:
                features.append(f"{role}:{word.key}")
                if word.key not in repeated:
                    features += _word_features(word)
                if word.category:
                    features.append(f"{role} category:{word.category} {place}")
        if distance == 0:
            features += _reply_features(others, follows, place)
        before = others + before
    return list(dict.fromkeys(features + _topic_features(before, after, follows)))


def compared_features(local: Sequence[str], dialogue: Sequence[str]) -> list[str]:
    """The features by which a context is compared with stored examples."""
    return [*local, *[feature for feature in dialogue if feature.startswith("asked")]]
