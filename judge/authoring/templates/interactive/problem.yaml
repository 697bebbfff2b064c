problem_format_version: 2025-09
type: [pass-fail, interactive]
name: NEW_TITLE
uuid: NEW_UUID
limits:
  time_limit: 1
  memory: 256
