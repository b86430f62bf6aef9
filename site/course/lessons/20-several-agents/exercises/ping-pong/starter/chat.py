# Check swaps this file for others like it.
MESSAGES = [
    "My name is Ada.",
    "Can you mend my brakes?",
    "Who pays under the warranty?",
]
