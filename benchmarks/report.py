"""A benchmark's figures, each beside its goal."""

from dataclasses import dataclass, field


@dataclass
class Report:
    missed: list[str] = field(default_factory=list)

    def figure(
        self,
        name: str,
        value: float,
        unit: str = "",
        *,
        least: float | None = None,
        most: float | None = None,
    ) -> None:
        goal = ""
        if least is not None or most is not None:
            met = (least is None or value >= least) and (most is None or value <= most)
            bound = f"at most {most:g}" if least is None else f"at least {least:g}"
            if least == most:
                bound = f"exactly {least:g}"
            goal = f"{bound}: {'met' if met else 'MISSED'}"
            if not met:
                self.missed.append(name)
        print(f"  {name:<58}{round(value, 2):>10,g} {unit:<12}{goal}", flush=True)
