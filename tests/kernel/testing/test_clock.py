"""The fake clock's interleaving of work that yields."""

from oyunhane.kernel.testing.clock import FakeClock


def order_of_steps(seed):
    clock, steps = FakeClock(), []

    def work(name):
        steps.append(f"{name} reads")
        clock.in_thread(lambda: None)
        steps.append(f"{name} writes")
        return name

    assert clock.interleave(lambda: work("a"), lambda: work("b"), seed=seed) == ["a", "b"]
    return tuple(steps)


def test_seeds_reach_every_order_and_each_replays():
    orders = [order_of_steps(seed) for seed in range(40)]
    assert len(set(orders)) == 6
    assert orders == [order_of_steps(seed) for seed in range(40)]


def test_two_registrations_that_race_for_an_email_make_one_account(world):
    body = {"username": "ayse", "email": "ayse@example.com", "password": "a long password"}

    def register():
        return world.stranger.post("/auth/register", body).status

    assert sorted(world.clock.interleave(register, register, seed=1)) == [200, 400]
