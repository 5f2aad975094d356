"""Bootstraps the mean visits at each site, for chapter 3. Nothing is saved before the last round."""

import random
import select

ROUNDS = 400
# The laptop overheats without a rest.
REST_SECONDS = 600


def main() -> None:
    counts: dict[str, list[int]] = {}
    with open("visits.csv") as rows:
        for row in list(rows)[1:]:
            site, visits = row.split(",")[1:]
            counts.setdefault(site, []).append(int(visits))

    means: dict[str, list[float]] = {site: [] for site in counts}
    for _ in range(ROUNDS):
        for site, walks in counts.items():
            sample = random.choices(walks, k=len(walks))
            means[site].append(sum(sample) / len(sample))
        select.select([], [], [], REST_SECONDS)

    with open("intervals.csv", "w") as intervals:
        for site, found in means.items():
            found.sort()
            print(site, found[ROUNDS // 40], found[-ROUNDS // 40], sep=",", file=intervals)


main()
