HANDBOOK = """\
# returns
You can return anything within 30 days for a full refund. The
exception is safety gear that has been worn.

# delivery
The courier collects the parcels from the shop in the morning. The
driver rings the bell at the door in the afternoon. Delivery is
free on orders over 50 euros.

# repairs
We mend a puncture while you wait, for 12 euros.

# warranty
The frame has five years of cover against cracks. You need the
receipt to claim.

# hours
The shop is open from 9 to 6, and closed on Sundays.

# hire
You can hire a bicycle in the summer for 15 euros a day.
"""

# One chunk for each section, with its heading as its id.
CHUNKS = {
    heading: " ".join(lines)
    for section in HANDBOOK.split("# ")[1:]
    for heading, *lines in [section.strip().splitlines()]
}
