% Comma-separated values as a list of rows.

:- module(csv, [
    csv//1, csv//2, csv_read_file/2, csv_read_file/3, csv_write_file/2, csv_write_file/3
]).

%! csv_read_file(+File, -Rows)
%! csv_read_file(+File, -Rows, +Options)
%  Rows are those of File, read as by csv//2. A `.tsv` file is separated by tabs.
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).
csv_read_file(File, Rows, Options) :-
    for_file(File, Options, All),
    phrase_from_file(csv(Found, All), File, Options),
    Rows = Found.

%! csv_write_file(+File, +Rows)
%! csv_write_file(+File, +Rows, +Options)
%  File holds Rows, written as by csv//2.
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).
csv_write_file(File, Rows, Options) :-
    must_be(list(ground), Rows),
    for_file(File, Options, All),
    phrase(csv(Rows, All), Codes),
    setup_call_cleanup(
        open(File, write, Stream, Options), format(Stream, '~s', [Codes]), close(Stream)).

for_file(File, Options, All) :-
    ( file_name_extension(_, tsv, File) -> append(Options, [separator(9)], All) ; All = Options ).

%! csv(?Rows)//
%! csv(?Rows, +Options)//
%  The text holds Rows, each a term such as `row(ann, 7)`.
%  The options are separator, functor, arity, match_arity, convert, strip and case.
csv(Rows) --> csv(Rows, []).
csv(Rows, Options) -->
    { option(separator(Separator), Options, 0',) },
    (   { ground(Rows) }
    ->  written_rows(Rows, Separator)
    ;   lines(Lines, Separator),
        { option(arity(Arity), Options, _), maplist(row(Options, Arity), Lines, Rows) }
    ).

lines([], _) --> eos, !.
lines([Fields|Lines], Separator) --> fields(Fields, Separator), lines(Lines, Separator).

fields([Field|Fields], Separator) -->
    ( "\"" -> quoted(Field) ; string_without([Separator, 0'\r, 0'\n], Field) ),
    ( [Separator] -> fields(Fields, Separator) ; line_end, { Fields = [] } ).

line_end --> ( "\r\n" ; "\n" ; "\r" ; eos ), !.

quoted([0'"|Codes]) --> "\"\"", !, quoted(Codes).
quoted([]) --> "\"", !.
quoted([Code|Codes]) --> [Code], quoted(Codes).

row(Options, Arity, Fields, Row) :-
    length(Fields, Count),
    (   ( memberchk(match_arity(false), Options) ; Arity = Count )
    ->  option(functor(Name), Options, row),
        maplist(value(Options), Fields, Values),
        Row =.. [Name|Values]
    ;   throw(error(domain_error(row_arity(Arity), Count), _))
    ).

value(Options, Field, Value) :-
    (   memberchk(strip(true), Options)
    ->  split_string(Field, "", " \t", [Text]),
        string_codes(Text, Codes)
    ;   Codes = Field
    ),
    ( memberchk(convert(false), Options) -> atom_codes(Plain, Codes) ; name(Plain, Codes) ),
    (   atom(Plain), memberchk(case(down), Options) -> downcase_atom(Plain, Value)
    ;   atom(Plain), memberchk(case(up), Options) -> upcase_atom(Plain, Value)
    ;   Value = Plain
    ).

written_rows([], _) --> [].
written_rows([Row|Rows], Separator) -->
    { Row =.. [_|Values] },
    written_values(Values, Separator),
    "\r\n",
    written_rows(Rows, Separator).

written_values([], _) --> [].
written_values([Value|Values], Separator) -->
    { atom_codes(Value, Codes) },
    (   { member(Code, [Separator, 0'", 0'\n, 0'\r]), memberchk(Code, Codes) }
    ->  "\"", doubled(Codes), "\""
    ;   Codes
    ),
    ( { Values == [] } -> [] ; [Separator], written_values(Values, Separator) ).

doubled([]) --> [].
doubled([Code|Codes]) --> ( { Code == 0'" } -> "\"\"" ; [Code] ), doubled(Codes).
