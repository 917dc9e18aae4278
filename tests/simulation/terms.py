"""Random terms for a new table. Matches are short, so that many reach their end."""

OPTIONS = {
    "okey": {"points": [0, 2, 20], "partners": [False, True, True], "show_finish": [False, True]},
    "okey101": {
        "hands": [1, 2, 3],
        "partners": [False, True, True],
        "folding": [False, True],
        "swap_joker": [False, True],
    },
    "tavla": {"points": [0, 2, 3]},
    "callbreak": {"rounds": [1, 2], "max_bid": [3, 13]},
    "liars_dice": {"dice": [1, 3]},
}
BANKED = ["chess", "dama", "dama_normal"]
GAMES = [*OPTIONS, *BANKED]


def random_terms(rng, user_ids):
    """Some tables are ranked, some have no optional field, and over half have options."""
    game, chance = rng.choice([*GAMES, "okey", "okey101"]), rng.random()
    terms = {"game": game, "speed": rng.choice(["fast", "normal"]), "ranked": chance < 0.3}
    if game in BANKED and (chance < 0.15 or chance > 0.45):
        terms |= {
            "draw_offers": True,
            "minutes": rng.choice([1, 5]),
            "increment": rng.randint(0, 2),
        }
    options = {name: rng.choice(values) for name, values in OPTIONS.get(game, {}).items()}
    if chance < 0.2 and game != "liars_dice":
        terms |= {"options": options, "grace_seconds": rng.choice([None, 120])}
    if chance > 0.45:
        terms |= {"casual": rng.random() < 0.7, "options": options}
        if game in BANKED and not terms["ranked"]:
            terms |= {"takebacks": True, "first": rng.choice([1, 3])}
        if game == "liars_dice":
            terms["players"] = rng.randint(2, 5)
        elif rng.random() < 0.1:
            terms["reserved"] = {"3": rng.choice(user_ids)}
    return terms
