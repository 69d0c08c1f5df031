from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialog_nlu.intents import DEFAULT_THRESHOLD, load_intents

SMALL_TALK = [
    "こんにちは",
    "今日は暑いですね",
    "うちの猫がかわいくて",
    "週末は映画を観ました",
    "そうなんですね",
    "",
    "😀",
]
REFUNDS = ["返品したい", "返金してください", "商品を返したいです", "返品の方法を教えて", "お金を返してほしい"]
HOURS = ["営業時間は？", "何時まで開いていますか", "定休日はいつ", "何時から営業していますか", "日曜は営業していますか"]


@pytest.mark.parametrize(
    ("text", "intent", "entities"),
    [
        ("マリトッツォを注文したい", "order", [("dish", "マリトッツォ", None)]),
        ("ヌペロッタをお願いします", "order", [("dish", "ヌペロッタ", None)]),
        ("ﾋﾟｻﾞを届けて", "order", [("dish", "ピザ", None)]),
        ("中華そばをお願いします", "order", [("dish", "ラーメン", None)]),
        ("ギョウザを届けて", "order", [("dish", "餃子", None)]),
        ("森のめぐみセットをください", "order", [("dish", "森のめぐみセット", None)]),
        ("名古屋から広島まで行きたい", "route", [("city", "名古屋", "from"), ("city", "広島", "to")]),
        ("横浜に行きたい", "route", [("city", "横浜", "to")]),
        ("ＺＺー００１２の荷物はどこ", "track", [("order_id", "ZZ-0012", None)]),
        ("水曜の配達を確認したい", "track", [("day", "水", None)]),
        ("社長あての荷物を追跡して", "track", [("person", "社長", None), ("title", "社長", None)]),
        ("荷物が来ない", "track", []),
    ],
)
def test_intent_and_entities(parse, text, intent, entities):
    result = parse(text)
    assert result.intent.name == intent
    assert result.intent.confidence >= DEFAULT_THRESHOLD
    assert [(entity.entity, entity.value, entity.role) for entity in result.entities] == entities


@pytest.mark.parametrize("text", ["注文したい", "それをください", "早く届けて"])
def test_no_value_is_made_up_though_every_example_has_one(parse, text):
    result = parse(text)
    assert (result.intent.name, result.entities) == ("order", ())


def test_the_result_has_rasas_shape(parse):
    result = parse("ｻｯﾎﾟﾛから乗ります").to_dict()
    assert list(result) == ["text", "intent", "entities", "intent_ranking"]
    assert result["intent"] == result["intent_ranking"][0]
    assert sum(intent["confidence"] for intent in result["intent_ranking"]) <= 1
    (entity,) = result["entities"]
    assert 0.5 <= entity.pop("confidence_entity") <= 1
    assert entity == {"entity": "city", "start": 0, "end": 5, "value": "サッポロ", "role": "from"}


def test_names(sample, analyzer):
    model = load_intents(sample, analyzer)
    assert (model.intents, model.roles) == (("order", "route", "track"), ("from", "to"))
    assert model.entities == ("dish", "city", "order_id", "day", "person", "title")
    assert model.entities_of("route") == ("city",)


@pytest.mark.parametrize("intents", [{"refund": REFUNDS}, {"refund": REFUNDS, "hours": HOURS}])
def test_the_default_threshold_suits_a_tiny_bot(nlu_file, analyzer, intents):
    model = load_intents(nlu_file(**intents), analyzer)
    texts = ["返品できますか", "返金をお願いします", *SMALL_TALK]
    passed = [text for text in texts if model.parse(analyzer.analyze(text)).intent.confidence >= DEFAULT_THRESHOLD]
    assert passed == texts[:2]


@pytest.mark.parametrize(("example", "values"), [("[はい](answer)", ["はい"]), ("？", []), ("[\u200b](x)あ", [])])
def test_one_example_is_enough(nlu_file, analyzer, example, values):
    result = load_intents(nlu_file(only=[example]), analyzer).parse(analyzer.analyze("はい"))
    assert (result.intent.name, [entity.value for entity in result.entities]) == ("only", values)


def test_a_regex_that_the_examples_contradict_is_only_a_hint(nlu_file, analyzer):
    lines = [
        "部屋は[101](room)です",
        "[205](room)に泊まっています",
        "タオルを2枚ください",
        "7時に起こして",
        "枕を3個ください",
    ]
    model = load_intents(nlu_file("- regex: room\n  examples: |\n    - \\d+", ask=lines), analyzer)
    result = model.parse(analyzer.analyze("部屋は303です。毛布を4枚ください"))
    assert [entity.value for entity in result.entities] == ["303"]


def test_threads_get_the_same_results(parse):
    texts = ["名古屋から広島まで行きたい", "うどんをください", "AB-0001はどこ"] * 100
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(parse, texts)) == list(map(parse, texts))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([*"ｶﾞ゛ー İ\0\ud800\u200b…を", "ﾋﾟｻﾞ", "東京から", "AB-1234", "水曜", "中華そば"])))
def test_entities_slice_back_from_any_text(parse, parts):
    text = "".join(parts)
    result = parse(text)
    assert 0 <= result.intent.confidence <= 1
    assert all(entity.text and text[entity.start : entity.end] == entity.text for entity in result.entities)


@pytest.mark.parametrize("names", [["order"], ["order", "go"], ["food_order", "trip_go", "food_cancel"]])
def test_a_large_bot(analyzer, nlu_file, cache, monkeypatch, names):
    for module in ("intents", "entities"):
        monkeypatch.setattr(f"dialog_nlu.intents.training.{module}.MANY_EXAMPLES", 1)
    dishes, cities = "寿司 カレー ピザ うどん 餃子 パスタ".split(), "東京 大阪 京都 札幌 福岡 仙台".split()
    examples = (
        [f"[{dish}](dish){rest}" for dish in dishes for rest in ("を注文したい", "をください", "を届けて")],
        [f"[{city}](city){rest}" for city in cities for rest in ("に行きたい", "までの道順", "へ案内して")],
        [f"[{dish}](dish){rest}" for dish in dishes for rest in ("はやめます", "を取り消して", "はキャンセル")],
    )
    model = load_intents(nlu_file(**dict(zip(names, examples, strict=False))), analyzer)
    probes = [("ラーメンを注文したい", "ラーメン"), ("横浜に行きたい", "横浜"), ("ラーメンを取り消して", "ラーメン")]
    for name, (text, value) in zip(names, probes, strict=False):
        result = model.parse(analyzer.analyze(text))
        assert (result.intent.name, [entity.value for entity in result.entities]) == (name, [value])
        assert result.intent.confidence >= DEFAULT_THRESHOLD
    assert model.parse(analyzer.analyze("今日は暑いですね")).intent.confidence < DEFAULT_THRESHOLD
