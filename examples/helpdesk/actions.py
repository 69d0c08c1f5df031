"""Look-ups in a shop's orders and stock. A real shop would ask its own systems here."""

from dialog_nlu import ActionCall

ORDERS = {
    "A12345": {"item": "電気ケトル", "status": "配送中"},
    "B20001": {"item": "スニーカー", "status": "お届け済み"},
    "C30303": {"item": "加湿器", "status": "発送の準備中"},
}
IN_STOCK = {"電気ケトル", "スニーカー", "イヤホン", "リュック", "Tシャツ"}


def find_order(call: ActionCall) -> dict[str, str]:
    return ORDERS.get(call.values["order"].upper().replace("-", ""), {})


def find_product(call: ActionCall) -> dict[str, bool]:
    return {"in_stock": call.values.get("product") in IN_STOCK}
