% Comma-separated values as a list of rows.

:- module(csv, [
    csv//1, csv//2, csv_read_file/2, csv_read_file/3, csv_read_file_row/3, csv_read_stream/3,
    csv_write_file/2, csv_write_file/3, csv_write_stream/3
]).

%! csv_read_file(+File, -Rows)
%! csv_read_file(+File, -Rows, +Options)
%  Rows are those of File, read as by csv//2. A `.tsv` file is separated by tabs.
csv_read_file(File, Rows) :- csv_read_file(File, Rows, []).
csv_read_file(File, Rows, Options) :-
    for_file(File, Options, Own, Others),
    phrase_from_file(csv(Found, Own), File, Others),
    Rows = Found.

%! csv_read_file_row(+File, -Row, +Options)
%  Row is a row of File, of any length. Among Options, `line(Number)` gives its number.
csv_read_file_row(File, Row, Options) :-
    select_option(line(Number), Options, Others, _),
    csv_read_file(File, Rows, [match_arity(false)|Others]),
    nth1(Number, Rows, Row).

%! csv_read_stream(+Stream, -Rows, +Options)
%  Rows are those that are left in Stream, read as by csv//2.
csv_read_stream(Stream, Rows, Options) :-
    phrase_from_stream(csv(Found, Options), Stream),
    Rows = Found.

%! csv_write_file(+File, +Rows)
%! csv_write_file(+File, +Rows, +Options)
%  File holds Rows, written as by csv//2.
csv_write_file(File, Rows) :- csv_write_file(File, Rows, []).
csv_write_file(File, Rows, Options) :-
    for_file(File, Options, Own, Others),
    text(Rows, Own, Codes),
    setup_call_cleanup(
        open(File, write, Stream, Others), format(Stream, '~s', [Codes]), close(Stream)).

%! csv_write_stream(+Stream, +Rows, +Options)
%  Rows are written to Stream, as by csv//2.
csv_write_stream(Stream, Rows, Options) :-
    text(Rows, Options, Codes),
    format(Stream, '~s', [Codes]).

text(Rows, Options, Codes) :- must_be(list(ground), Rows), phrase(csv(Rows, Options), Codes).

for_file(File, Options, Own, Others) :-
    '$options'(csv, Options, Given, Others),
    (   file_name_extension(_, Extension, File),
        downcase_atom(Extension, tsv)
    ->  Own = [separator(0'\t)|Given]
    ;   Own = Given
    ).

%! csv(?Rows)//
%! csv(?Rows, +Options)//
%  The text holds Rows, each a term such as `row(ann, 7)`. The options are separator, functor,
%  arity, match_arity, convert, strip, case, ignore_quotes and skip_header.
csv(Rows) --> csv(Rows, []).
csv(Rows, Given) -->
    { checked(Given, Options), option(separator(Separator), Options, 0',) },
    (   { ground(Rows) }
    ->  written_rows(Rows, Separator)
    ;   { option(strip(Strip), Options, false), option(ignore_quotes(Plain), Options, false) },
        ( { memberchk(skip_header(Lead), Options) } -> header(Lead) ; [] ),
        lines(Lines, layout(Separator, Strip, Plain)),
        { option(arity(Arity), Options, _), maplist(row(Options, Arity), Lines, Rows) }
    ).

% Options has the last of each name.
checked(Given, Options) :-
    '$only_options'(csv, Given),
    reverse(Given, Backwards),
    merge_options(Backwards, [], Options),
    forall(( member(Option, Options), typed(Option, Type, Value) ), must_be(Type, Value)).

typed(separator(Code), integer, Code).
typed(functor(Name), atom, Name).
typed(skip_header(Lead), text, Lead).
typed(case(Case), oneof([down, preserve, up]), Case).
typed(strip(Switch), boolean, Switch).
typed(convert(Switch), boolean, Switch).
typed(ignore_quotes(Switch), boolean, Switch).
typed(match_arity(Switch), boolean, Switch).

header(Lead) --> { string_codes(Lead, Codes) }, comments(Codes), empty_lines.

comments(Lead) -->
    ( \+ eos, Lead -> string_without(`\r\n`, _), line_end, comments(Lead) ; [] ).

empty_lines --> ( \+ eos, line_end -> empty_lines ; [] ).

lines([], _) --> eos, !.
lines([Fields|Lines], Layout) --> fields(Fields, Layout), lines(Lines, Layout).

fields([Field|Fields], Layout) -->
    field(Layout, Field),
    { arg(1, Layout, Separator) },
    ( [Separator] -> fields(Fields, Layout) ; line_end, { Fields = [] } ).

% Blank space is stripped only from a field that does not start with a quote.
field(layout(_, _, false), Field) --> "\"", !, quoted(Field).
field(layout(Separator, Strip, _), Field) -->
    ( { Strip == true } -> padding ; [] ),
    string_without([Separator, 0'\r, 0'\n], Codes),
    {   Strip == true
    ->  split_string(Codes, "", " \t", [Text]),
        string_codes(Text, Field)
    ;   Field = Codes
    }.

padding --> ( ( " " ; "\t" ) -> padding ; [] ).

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

value(Options, Codes, Value) :-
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
