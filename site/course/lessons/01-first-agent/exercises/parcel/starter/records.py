# Check swaps this file for others like it.
CUSTOMERS = {"ada@example.com": "C-17", "alan@example.com": "C-42"}
ORDERS = {
    "C-17": {"item": "bicycle bell", "parcel": "P-503"},
    "C-42": {"item": "rear light", "parcel": "P-611"},
}
PARCELS = {"P-503": "Tuesday", "P-611": "Friday"}
