% A small language of assignments, read by two grammars and then run: DCGs and character classes.

rounds(12).
size(2000).

work(Size, Value) :-
    phrase(statements_text(Size), Codes),
    phrase(tokens(Tokens), Codes),
    phrase(statements(Program), Tokens),
    foldl(run, Program, 1, Value).

statements_text(0) --> !.
statements_text(Count) -->
    { number_codes(Count, Digits), Fewer is Count - 1 },
    "total := (total + ", codes(Digits), ") * 17 - 4 * (total / 3 + 250);\n",
    statements_text(Fewer).

codes([]) --> [].
codes([Code|Codes]) --> [Code], codes(Codes).

tokens(Tokens) --> [Code], { code_type(Code, space) }, !, tokens(Tokens).
tokens([Token|Tokens]) --> token(Token), !, tokens(Tokens).
tokens([]) --> [].

token(number(Number)) --> some(digit, Codes), { number_codes(Number, Codes) }.
token(name(Name)) --> some(alpha, Codes), { atom_codes(Name, Codes) }.
token(becomes) --> ":=".
token(Sign) --> [Code], { char_code(Sign, Code) }.

some(Class, [Code|Codes]) -->
    [Code],
    { code_type(Code, Class) },
    ( some(Class, Codes) -> [] ; { Codes = [] } ).

statements([Tree|Trees]) --> [name(_), becomes], sum(Tree), [;], !, statements(Trees).
statements([]) --> [].

sum(Tree) --> product(First), more_terms(First, Tree).

more_terms(Left, Tree) --> [+], !, product(Right), more_terms(plus(Left, Right), Tree).
more_terms(Left, Tree) --> [-], !, product(Right), more_terms(minus(Left, Right), Tree).
more_terms(Tree, Tree) --> [].

product(Tree) --> factor(First), more_factors(First, Tree).

more_factors(Left, Tree) --> [*], !, factor(Right), more_factors(times(Left, Right), Tree).
more_factors(Left, Tree) --> [/], !, factor(Right), more_factors(over(Left, Right), Tree).
more_factors(Tree, Tree) --> [].

factor(number(Number)) --> [number(Number)].
factor(variable) --> [name(_)].
factor(Tree) --> ['('], sum(Tree), [')'].

run(Tree, Before, After) :-
    value(Tree, Before, Value),
    After is Value mod 1000003.

value(number(Number), _, Number).
value(variable, Total, Total).
value(plus(Left, Right), Total, Value) :- both(Left, Right, Total, A, B), Value is A + B.
value(minus(Left, Right), Total, Value) :- both(Left, Right, Total, A, B), Value is A - B.
value(times(Left, Right), Total, Value) :- both(Left, Right, Total, A, B), Value is A * B.
value(over(Left, Right), Total, Value) :- both(Left, Right, Total, A, B), Value is A // B.

both(Left, Right, Total, First, Second) :-
    value(Left, Total, First),
    value(Right, Total, Second).
