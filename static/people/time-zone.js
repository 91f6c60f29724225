// A teacher is nearly always in the same time zone as their class.

const field = document.querySelector("select[name=time_zone]");
field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
