// Days and times of day, in local time.
#pragma once

#include <time.h>

// The moment of a day's run, `days` after the day of `now`; `minutes` counts from midnight. It is
// the first moment at which the clock shows that time or later. So a time that a clock change
// skips comes at the change, and one that it repeats comes only the first time.
time_t schedule_on_day(time_t now, int days, int minutes);

// The latest such moment up to `now`, and the first one after it.
time_t schedule_last(time_t now, int minutes);
time_t schedule_next(time_t now, int minutes);
