problem_format_version: 2025-09
type: [pass-fail, interactive]
name: Guess the Number
uuid: 400f97a0-e6d7-4061-9c55-00f39bc8f59d
limits: {time_limit: 60}
