// A new contest starts out in the organiser's own time zone.
const field = document.querySelector("#id_time_zone");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...field.options].some((option) => option.value === zone)) field.value = zone;
