#include "model/date.h"

#include <string.h>

#include "base/catalogue.h"

bs_status day_parse(const char *text, day_number *day, bs_error *error) {
    utc_time time = 0;
    bool parsed = utc_time_parse(text, &time) && time >= 0;
    *day = (day_number)(time / UTC_SECOND / SECONDS_A_DAY);
    return parsed && strcmp(day_text(*day).text, text) == 0
               ? BS_OK
               : bs_fail(error, BS_INVALID, N_("'%.40s' is not a day; write it like 2030-01-31"),
                         text);
}

bs_name day_text(day_number day) {
    bs_name name = utc_time_text((utc_time)day * SECONDS_A_DAY * UTC_SECOND);
    name.text[strcspn(name.text, " ")] = '\0';
    return name;
}
