"""The engine beside scikit-fuzzy, fuzzy-c-means and tribble-clustering."""

from functools import partial

import numpy as np
from fcmeans import FCM
from skfuzzy.cluster import cmeans
from sklearn.cluster import kmeans_plusplus
from tribbleclustering.cfcm import fuzzy_c_means

from benchmarks.common import blobs, ellipses, heading, line, ms, seconds, shape
from fcm_desktop.base.arrays import Floats
from fcm_desktop.engine import FitSettings, fit

PASS_SHAPES = [
    (10_000, 8, 5, 2.0),
    (200_000, 10, 8, 2.0),
    (200_000, 10, 8, 1.4),
    (1_000_000, 3, 4, 2.0),
    (50_000, 50, 20, 1.4),
]


def _skfuzzy(matrix: Floats, start: Floats, fuzziness: float, iterations: int) -> int:
    return int(cmeans(matrix.T, len(start), fuzziness, 0, iterations + 1, seed=0)[5])


def _fcmeans(matrix: Floats, start: Floats, fuzziness: float, iterations: int) -> int:
    FCM(n_clusters=len(start), m=fuzziness, max_iter=iterations, error=1e-9).fit(matrix)
    return iterations


def _tribble(matrix: Floats, start: Floats, fuzziness: float, iterations: int) -> int:
    return int(
        fuzzy_c_means(matrix, len(start), fuzziness, max_iter=iterations, initial_guess=start)[2]
    )


def _ours(matrix: Floats, start: Floats, fuzziness: float, iterations: int) -> int:
    settings = FitSettings(
        clusters=len(start),
        fuzziness=fuzziness,
        textbook=True,
        tolerance=0,
        max_iterations=iterations,
    )
    return fit(matrix, settings, centers=start).iterations


PEERS = {"scikit-fuzzy": _skfuzzy, "fuzzy-c-means": _fcmeans, "tribble": _tribble}


def passes(seed: int) -> None:
    heading("One float64 pass", "Rows x columns, c, m", *PEERS, "FCM Desktop", "Lead")
    for rows, columns, clusters, fuzziness in PASS_SHAPES:
        matrix = blobs(rows, columns, clusters, seed, gap=3)
        times = []
        for program in (*PEERS.values(), _ours):
            # The difference between a long and a short run leaves out the set-up.
            run = partial(program, matrix, matrix[:clusters] + 0.1, fuzziness)
            long = 22 if program is _ours else 6
            extra = seconds(partial(run, long)) - seconds(partial(run, 2))
            times.append(extra / (run(long) - run(2)))
        lead = f"{min(times[:-1]) / times[-1]:.1f}x"
        line(f"{shape(matrix)}, {clusters}, {fuzziness}", *map(ms, times), lead)


def default_fits(seed: int) -> None:
    heading(
        "A default fit, search included",
        *("Rows x columns, c, m", "Clusters", "Fastest peer (iterations)", "FCM Desktop"),
        *("Lead", "Objective / peer's - 1"),
    )
    rng, leads = np.random.default_rng(seed), []
    for case in range(16):
        rows = int(50_000 * 20 ** (case // 2 / 7) * rng.uniform(1, 1.1)) // 1000 * 1000
        columns, clusters = int(3 * (50 / 3) ** rng.random()), int(3 * 7 ** rng.random())
        fuzziness = round(rng.uniform(1.2, 2), 1)
        kind, gap = ("overlapping", 3.0) if case % 2 else ("separated", 8.0)
        matrix = blobs(rows, columns, clusters, seed + case, gap)
        settings = FitSettings(clusters=clusters, fuzziness=fuzziness)
        start = kmeans_plusplus(matrix, clusters, random_state=seed)[0]
        # Every peer runs the plain iteration, so one plain run tells when to stop them.
        plain = fit(matrix, settings.replace(textbook=True, tolerance=1e-5), centers=start)
        needed = sum(step.objective > plain.objective * (1 + 1e-6) for step in plain.history)
        runs = {name: partial(peer, matrix, start, fuzziness) for name, peer in PEERS.items()}
        trials = {name: seconds(partial(run, min(needed, 4)), 2) for name, run in runs.items()}
        fastest = min(trials, key=trials.__getitem__)
        theirs = seconds(partial(runs[fastest], needed), 3)
        ours = seconds(partial(fit, matrix, settings))
        leads.append(theirs / ours)
        line(
            *(f"{shape(matrix)}, {clusters}, {fuzziness}", kind),
            *(f"{ms(theirs)}, {fastest} ({needed})", ms(ours), f"{leads[-1]:.1f}x"),
            f"{fit(matrix, settings).objective / plain.objective - 1:.0e}",
        )
    print(f"\nGeometric mean {np.exp(np.log(leads).mean()):.1f}x, lowest {min(leads):.1f}x.")


def methods(seed: int) -> None:
    heading(
        "Methods at 200,000 x 10, c = 8",
        *("Method", "One pass", "Against plain", "Default fit: round groups", "Long groups"),
    )
    stretched = ellipses(200_000, 10, 8, seed)
    matrix, times = blobs(200_000, 10, 8, seed, gap=5), []
    variants = [{"method": name} for name in ("fcm", "noise", "possibilistic")]
    variants += [{"method": "gustafson-kessel"}, {"method": "gath-geva"}]
    for variant in [*variants, {"distance": "mahalanobis"}, {"distance": "manhattan"}]:
        settings = FitSettings(clusters=8, fuzziness=1.5).replace(**variant)
        model = fit(matrix, settings).model
        rows = model.frame.rows(matrix)
        times.append(seconds(partial(model.method.run_pass, rows, model.prototypes), 10))
        wholes = (seconds(partial(fit, each, settings), 2) for each in (matrix, stretched))
        line(*variant.values(), ms(times[-1]), f"{times[-1] / times[0]:.1f}x", *map(ms, wholes))


def small_fits(seed: int) -> None:
    heading("A default fit of 1,000 x 10, c = 5", "Clusters", "Time")
    for kind, gap in (("separated", 8), ("overlapping", 3)):
        matrix = blobs(1000, 10, 5, seed, gap)
        line(kind, ms(seconds(partial(fit, matrix, FitSettings(clusters=5)))))
