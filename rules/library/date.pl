% Dates as terms and as text.

:- module(date, [date/1, date_time_value/3, format_time/3, format_time/4]).

%! date(-Today)
%  Today is the local date, as `date(Year, Month, Day)`.
date(Today) :- today(Today).

%! date_time_value(?Key, +Date, ?Value)
%  The part Key of Date, a term `date/9`, is Value.
date_time_value(year, date(Year, _, _, _, _, _, _, _, _), Year).
date_time_value(month, date(_, Month, _, _, _, _, _, _, _), Month).
date_time_value(day, date(_, _, Day, _, _, _, _, _, _), Day).
date_time_value(hour, date(_, _, _, Hour, _, _, _, _, _), Hour).
date_time_value(minute, date(_, _, _, _, Minute, _, _, _, _), Minute).
date_time_value(second, date(_, _, _, _, _, Second, _, _, _), Second).
date_time_value(utc_offset, date(_, _, _, _, _, _, Offset, _, _), Offset).
date_time_value(time_zone, date(_, _, _, _, _, _, _, Zone, _), Zone) :- Zone \== (-).
date_time_value(daylight_saving, date(_, _, _, _, _, _, _, _, Summer), Summer) :- Summer \== (-).
date_time_value(date, date(Year, Month, Day, _, _, _, _, _, _), date(Year, Month, Day)).
date_time_value(time, date(_, _, _, Hour, Minute, Second, _, _, _), time(Hour, Minute, Second)).

%! format_time(+Output, +Format, +Time)
%! format_time(+Output, +Format, +Time, +Locale)
%  Time, a stamp or a date, is written to Output as Format says, in the manner of C's strftime.
format_time(Output, Format, Time) :-
    '$time_text'(Format, Time, Text),
    format(Output, '~w', [Text]).
format_time(Output, Format, Time, _) :- format_time(Output, Format, Time).
