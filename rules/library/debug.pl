% Messages that are turned on by topic, and assertions.

:- module(debug, [debug/1, nodebug/1, debugging/1, debugging/2, debug/3, assertion/1]).

:- meta_predicate debug(?, ?, :), assertion(0).
:- dynamic topic/2.

%! debug(+Topic)
%  Messages on Topic are shown from now on.
debug(Topic) :-
    set_topic(Topic, true).

%! nodebug(+Topic)
%  Messages on Topic are no longer shown.
nodebug(Topic) :-
    set_topic(Topic, false).

set_topic(Topic, Shown) :-
    findall(Topic, retract(topic(Topic, _)), Known),
    (   Known == []
    ->  assertz(topic(Topic, Shown))
    ;   forall(member(Each, Known), assertz(topic(Each, Shown)))
    ).

%! debugging(?Topic)
%  Messages on Topic are shown.
debugging(Topic) :-
    topic(Topic, true).

%! debugging(?Topic, ?Shown)
%  Shown says whether messages on Topic are shown.
debugging(Topic, Shown) :-
    topic(Topic, Shown).

%! debug(+Topic, +Template, :Arguments)
%  Template is written with Arguments to standard error, if messages on Topic are shown.
debug(Topic, Template, Arguments) :-
    (   \+ \+ topic(Topic, true)
    ->  format(string(Text), Template, Arguments),
        print_message_lines(user_error, '% ', ['~w'-[Text]])
    ;   true
    ).

%! assertion(:Goal)
%  Goal holds, or else that is an error. It binds nothing.
assertion(Goal) :-
    (   \+ \+ catch(Goal, Ball, broken(Ball, Goal))
    ->  true
    ;   broken(fail, Goal)
    ).

broken(Reason, Goal) :-
    (   passes_through(Reason)
    ->  throw(Reason)
    ;   '$condition'(Now, Now),
        Now == 0,
        '$note_assertion'(Reason, Goal)
    ->  true
    ;   throw(error(assertion_error(Reason, Goal), _))
    ).

passes_through(time_limit_exceeded).
passes_through(inference_limit_exceeded).
passes_through(inference_limit_exceeded(_)).
passes_through(error(resource_error(_), _)).
