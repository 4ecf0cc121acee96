"""Wrong: this is the pattern of normal play; in misère play it is shifted by one."""

print("CY" if int(input()) % 7 in (0, 2) else "SK")
