# Check swaps this file for others like it.
class Busy(Exception):
    pass


class UnknownParcel(Exception):
    pass


calls = []


def track(parcel: str) -> str:
    calls.append(parcel)
    if parcel != "P-7":
        raise UnknownParcel(f"There is no parcel {parcel}.")
    if len(calls) < 3:
        raise Busy("Too many requests.")
    return "out for delivery"
