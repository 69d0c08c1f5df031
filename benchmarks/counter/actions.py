def count(call):
    """Says the number of this turn. A caller that signs its messages fails the turn if it meets another's state."""
    if signature := call.metadata.get("signature"):
        assert call.variables.setdefault("signature", signature) == signature
    call.variables["n"] += 1
    return str(call.variables["n"])
