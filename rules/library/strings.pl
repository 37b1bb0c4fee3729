% Text as lines and as words.

:- module(strings, [string_lines/2, tokenize_atom/2]).

%! string_lines(?String, ?Lines)
%  Lines are those of String, without their newlines.
string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines),
        with_output_to(string(String), maplist(writeln, Lines))
    ;   split_string(String, "\n", "", Parts),
        ( append(Whole, [""], Parts) -> Lines = Whole ; Lines = Parts )
    ).

%! tokenize_atom(+Text, -Tokens)
%  Tokens are the words, numbers and single marks of Text.
tokenize_atom(Text, Tokens) :-
    atom_codes(Text, Codes),
    tokens(Found, Codes, []),
    Tokens = Found.

tokens(Tokens) -->
    blanks,
    (   token(Token)
    ->  { Tokens = [Token|Rest] },
        tokens(Rest)
    ;   { Tokens = [] }
    ).

token(Number) --> \+ "+", number(Number).
token(Word) --> letters([First|Rest]), { atom_codes(Word, [First|Rest]) }.
token(Mark) --> [Code], { char_code(Mark, Code) }.

letters([Code|Codes]) --> [Code], { Code =\= 0'_, code_type(Code, alnum) }, !, letters(Codes).
letters([]) --> [].
