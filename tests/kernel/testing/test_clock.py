"""The fake clock's interleaving of work that yields."""

from oyunhane.kernel.testing.clock import FakeClock, FakeLock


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


def test_a_timer_that_yields_is_interleaved_with_the_work_and_is_finished():
    def order(seed):
        clock, steps = FakeClock(), []

        def timer():
            steps.append("timer reads")
            clock.pause()
            steps.append("timer writes")

        clock.call_at(clock.now() + 5, timer)
        works = (lambda: clock.advance(0.005), lambda: steps.append("work"))
        clock.interleave(*works, seed=seed)
        assert len(steps) == 3
        return steps.index("work")

    assert {order(seed) for seed in range(60)} == {0, 1, 2}


def test_the_check_sees_work_that_is_half_done():
    clock, steps, seen = FakeClock(), [], []

    def work():
        steps.append("reads")
        clock.pause()
        steps.append("writes")

    clock.interleave(work, check=lambda: seen.append(steps[-1]))
    assert seen == ["reads", "writes"]


def test_a_fake_lock_admits_one_work_at_a_time_and_that_one_again():
    clock, steps = FakeClock(), []
    lock = FakeLock(clock)

    def work():
        with lock, lock:
            steps.append("in")
            clock.pause()
            steps.append("out")

    for seed in range(10):
        clock.interleave(work, work, seed=seed)
    assert steps == ["in", "out"] * 20
