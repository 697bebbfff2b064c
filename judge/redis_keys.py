# A remote worker's Redis account reaches only the keys that start with this.
KEY_PREFIX = "arena:work:"
REPORTS_KEY = KEY_PREFIX + "reports"
DEALS_KEY = KEY_PREFIX + "play"
