# Check swaps this file for others like it.
REPORTS = {"Oslo": "4 °C and raining", "Cairo": "31 °C and clear"}
SUNSETS = {"Oslo": "15:25", "Cairo": "17:07"}
