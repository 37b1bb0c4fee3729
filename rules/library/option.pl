% Lists of options, each written Name(Value) or Name = Value.

:- module(option, [option/2, option/3, select_option/3, select_option/4, merge_options/3]).

%! option(?Option, +Options)
%  Option is the first of its name in Options.
option(Option, Options) :- select_option(Option, Options, _).

%! option(?Option, +Options, +Default)
%  Option is the first of its name in Options, or has the value Default if there is none.
option(Option, Options, Default) :- select_option(Option, Options, _, Default).

%! select_option(?Option, +Options, -Rest)
%  Option is the first of its name in Options, and Rest has the others.
select_option(Option, Options, Rest) :- namesake(Option, Options, Found, Rest), Option = Found.

%! select_option(?Option, +Options, -Rest, +Default)
%  Option is taken from Options, leaving Rest, or has the value Default if it is not there.
select_option(Option, Options, Rest, Default) :-
    (   namesake(Option, Options, Found, Others)
    ->  Option = Found,
        Rest = Others
    ;   arg(1, Option, Default),
        Rest = Options
    ).

namesake(Option, Options, Found, Rest) :-
    must_be(list, Options),
    same_functor(Option, Found),
    select(Written, Options, Others),
    plain(Written, Found),
    !,
    Rest = Others.

plain(Written, Option) :-
    ( Written = (Name = Value) -> Option =.. [Name, Value] ; Option = Written ).

%! merge_options(+New, +Old, -Merged)
%  Merged has the options of New, and those of Old whose names are not in New, in order.
merge_options(New, Old, Merged) :-
    append(New, Old, Written),
    maplist(plain, Written, Options),
    map_list_to_pairs(name_of, Options, Named),
    sort(1, @<, Named, Firsts),
    pairs_values(Firsts, Merged).

name_of(Option, Name/Arity) :- functor(Option, Name, Arity).
