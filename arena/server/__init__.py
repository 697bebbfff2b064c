"""The processes of `arena serve`. Its supervisor imports no Django, to stay small and alive."""
