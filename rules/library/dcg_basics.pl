% Grammar rules for the small parts of a text, given as a list of character codes.

:- module(dcg_basics, [
    string//1, string_without//2, remainder//1, eos//0, eol//0,
    white//0, whites//0, blank//0, blanks//0, blanks_to_nl//0, nonblank//1, nonblanks//1,
    alpha_to_lower//1, digit//1, digits//1, integer//1, float//1, number//1,
    xdigit//1, xdigits//1, xinteger//1, atom//1, prolog_var_name//1
]).

%! string(-Codes)//
%  Codes come next, as few as possible at first.
string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

%! string_without(+Stops, -Codes)//
%  Codes come next, up to the first of Stops or the end.
string_without(Stops, Codes) -->
    { string(Stops) -> string_codes(Stops, List) ; List = Stops },
    longest(other_than(List), Codes).

other_than(Stops, Code) --> [Code], { \+ memberchk(Code, Stops) }.

longest(Item, [First|Rest]) --> call(Item, First), !, longest(Item, Rest).
longest(_, []) --> [].

of_type(Type, Code) --> [Code], { nonvar(Code), code_type(Code, Type) }.

%! remainder(-Codes)//
%  Codes are all that is left.
remainder(Codes, Codes, []).

%! eos//
%  Nothing is left.
eos([], []).

%! eol//
%  A line ends here, or the text does.
eol --> ( "\n" -> [] ; "\r\n" -> [] ; eos ).

%! white//
%  A space or a tab comes next.
white --> of_type(white, _).

%! whites//
%  Any spaces and tabs are skipped.
whites --> ( white -> whites ; [] ).

%! blank//
%  A character of white space comes next, which may end a line.
blank --> of_type(space, _).

%! blanks//
%  Any white space is skipped.
blanks --> ( blank -> blanks ; [] ).

%! blanks_to_nl//
%  Only white space is left on this line, and it is skipped.
blanks_to_nl --> ( "\n" -> [] ; blank -> blanks_to_nl ; eos ).

%! nonblank(-Code)//
%  The visible character Code comes next.
nonblank(Code) --> [Code], { code_type(Code, graph) }.

%! nonblanks(-Codes)//
%  Codes are all the visible characters that come next.
nonblanks(Codes) --> longest(nonblank, Codes).

%! alpha_to_lower(?Lower)//
%  A letter comes next, whose small form is Lower.
alpha_to_lower(Lower) -->
    [Code],
    {   nonvar(Code)
    ->  code_type(Code, alpha),
        ( code_type(Code, upper(Small)) -> Lower = Small ; Lower = Code )
    ;   Code = Lower
    }.

%! digit(?Code)//
%  The digit Code comes next.
digit(Code) --> [Code], { code_type(Code, digit) }.

%! digits(?Codes)//
%  Codes are all the digits that come next.
digits(Codes) --> longest(digit, Codes).

%! integer(?Integer)//
%  Integer comes next, perhaps with a sign.
integer(Integer) --> { integer(Integer) }, !, atom(Integer).
integer(Integer) --> signed(Codes), { number_codes(Integer, Codes) }.

signed(Codes) -->
    ( "-" -> { Codes = [0'-|Digits] } ; "+" -> { Codes = Digits } ; { Codes = Digits } ),
    some_digits(Digits).

some_digits([First|Rest]) --> digit(First), digits(Rest).

%! float(?Float)//
%  Float comes next, with a fraction or an exponent.
float(Float) --> { float(Float) }, !, atom(Float).
float(Float) -->
    numeral(Codes),
    { once(( member(Mark, `.e`), memberchk(Mark, Codes) )) },
    { number_codes(Number, Codes), Value is float(Number), Float = Value }.

%! number(?Number)//
%  Number comes next, perhaps with a sign, a fraction and an exponent.
number(Number) --> { nonvar(Number) }, !, atom(Number).
number(Number) --> numeral(Codes), { number_codes(Number, Codes) }.

numeral(Codes) -->
    signed(Whole),
    ( ".", some_digits(Digits) -> { Fraction = [0'.|Digits] } ; { Fraction = [] } ),
    ( ( "e" ; "E" ), signed(Power) -> { Exponent = [0'e|Power] } ; { Exponent = [] } ),
    { append([Whole, Fraction, Exponent], Codes) }.

%! xdigit(-Weight)//
%  A hexadecimal digit of Weight comes next.
xdigit(Weight) --> [Code], { code_type(Code, xdigit(Weight)) }.

%! xdigits(-Weights)//
%  Weights are those of all the hexadecimal digits that come next.
xdigits(Weights) --> longest(xdigit, Weights).

%! xinteger(?Integer)//
%  Integer comes next, in hexadecimal.
xinteger(Integer) --> { integer(Integer), !, format(atom(Text), '~16r', [Integer]) }, atom(Text).
xinteger(Integer) --> xdigit(First), xdigits(Rest), { foldl(shift_in, Rest, First, Integer) }.

shift_in(Weight, Before, After) :- After is Before * 16 + Weight.

%! atom(+Atom)//
%  The text of Atom comes next.
atom(Atom, Before, After) :- nonvar(Atom), atom_codes(Atom, Codes), append(Codes, After, Before).

%! prolog_var_name(-Name)//
%  Name comes next, and is spelt like a variable.
prolog_var_name(Name) -->
    of_type(prolog_var_start, First),
    longest(of_type(prolog_identifier_continue), Rest),
    { atom_codes(Name, [First|Rest]) }.
