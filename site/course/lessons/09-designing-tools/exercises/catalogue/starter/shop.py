# Check swaps this file for others like it.
PRODUCTS = [
    {"name": "Brass Bell", "price": 12, "supplier_cost": 4.15},
    {"name": "Cable Lock", "price": 18, "supplier_cost": 7.35},
    {"name": "Chain Lock", "price": 35, "supplier_cost": 16.85},
    {"name": "Disc Lock", "price": 29, "supplier_cost": 11.45},
    {"name": "Folding Lock", "price": 64, "supplier_cost": 30.25},
    {"name": "Frame Lock", "price": 27, "supplier_cost": 12.95},
    {"name": "Helmet Lock", "price": 9, "supplier_cost": 2.65},
    {"name": "Shackle Lock", "price": 48, "supplier_cost": 21.55},
    {"name": "Track Pump", "price": 31, "supplier_cost": 13.75},
]
