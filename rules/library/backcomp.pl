% Names that older books and programs use.

:- module(backcomp, [
    concat/3, string_to_list/2, write_ln/1, sformat/2, sformat/3, checklist/2, unknown/2,
    tty_clear/0
]).

:- meta_predicate checklist(1, ?), sformat(-, +, :).

%! concat(?Start, ?End, ?Whole)
%  Whole is Start and then End, as by atom_concat/3.
concat(Start, End, Whole) :- atom_concat(Start, End, Whole).

%! string_to_list(?String, ?Codes)
%  Codes are those of String.
string_to_list(String, Codes) :- string_codes(String, Codes).

%! write_ln(+Term)
%  Term is written, and then a newline.
write_ln(Term) :- writeln(Term).

%! sformat(-String, +Format)
%! sformat(-String, +Format, :Arguments)
%  String is what format/2 would write for Format.
sformat(String, Format) :- format(string(String), Format, []).
sformat(String, Format, Arguments) :- format(string(String), Format, Arguments).

%! checklist(:Goal, ?List)
%  Goal holds for each element of List.
checklist(Goal, List) :- maplist(Goal, List).

%! unknown(-Old, +New)
%  Calling an unknown predicate did Old and now does New: `fail`, or `trace` for an error.
unknown(Old, New) :-
    ( current_prolog_flag(unknown, fail) -> Old = fail ; Old = trace ),
    ( New == trace -> Value = error ; Value = New ),
    set_prolog_flag(unknown, Value).

%! tty_clear
%  The terminal is cleared.
tty_clear :- write(user_output, '\e[H\e[2J').
