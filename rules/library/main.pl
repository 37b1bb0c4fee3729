% Running a file as a script: its entry point, aborting, and facts about the file being loaded.

:- module(main, [main/0, abort/0, prolog_load_context/2]).

%! main
%  Your own main/1 is called with the flag `argv`.
main :-
    (   '$is_defined'(user, main, 1)
    ->  current_prolog_flag(argv, Arguments),
        user:main(Arguments)
    ;   throw(error(existence_error(procedure, main/0), _))
    ).

%! abort
%  The query is given up, by throwing `'$aborted'`.
abort :- throw('$aborted').

%! prolog_load_context(?Key, ?Value)
%  The source being loaded has Value for Key: module, source, file, directory or dialect.
prolog_load_context(Key, Value) :-
    '$load_context'(Pairs),
    ( atom(Key) -> memberchk(Key-Value, Pairs) ; member(Key-Value, Pairs) ).
