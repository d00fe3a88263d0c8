from hypothesis import HealthCheck, settings

# Seeded, so that every run tries the same cases; no deadline, as the first case may have to compile.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
