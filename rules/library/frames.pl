% Frames: things described by their slots, which they inherit unless they say otherwise.
%
%     frame(piece, [default(value, 100), computed(pawns, in_pawns)]).
%     frame(knight, [is_a(piece), value(300)]).
%
% frame/2 is the program's own predicate, so a rule can give a frame as well as a fact.
%
% Run is how the program's goals are called: call(Run, Goal, Steps). A proof passes one that records
% its Steps, so explaining a slot runs nothing twice. An ancestor is Frame-Entries-Steps, where
% Entries are Entry-Steps pairs and Steps prove the links that lead to it, the last link first.

:- module(frames, [slot/3]).

:- meta_predicate slot(:, ?, ?).

%! slot(:Frame, ?Slot, ?Value)
%  Frame has Value in Slot, by `frame(Frame, Entries)` or from the nearest frame that it inherits
%  from. An entry is `Slot(Value)`, `is_a(Parent)`, `default(Slot, Value)` or
%  `computed(Slot, Rule)`.
slot(Frame, Slot, Value) :-
    strip_module(Frame, Module, Plain),
    Step = slot(Module:slot(Plain, Slot, Value), Origin, Steps),
    '$explained'('$frames':slot(Frame, Slot, Value, run(Recording), Origin, Steps), Recording, [Step]).

run(false, Goal, []) :- call(Goal).
run(true, Goal, [Proof]) :- '$record'(Goal, Proof).

% Origin is own or is_a, or else value(Holder), default(Holder) or computed(Holder).
slot(Qualified, Slot, Value, Run, Origin, Steps) :-
    strip_module(Qualified, Module, Frame),
    ( var(Slot) -> true ; must_be(atom, Slot) ),
    ( ground(Frame) -> true ; distinct(Frame, Module:frame(Frame, _)) ),
    ancestry([Frame-[]|Tail], Tail, [Frame], Module, Run, Ancestors),
    (   var(Slot)
    ->  distinct(Slot, ( entry(Ancestors, _, Entry, _), fills(Entry, Slot) ))
    ;   true
    ),
    fillers(Slot, Ancestors, Module, Run, Fillers),
    member(filler(Value, Origin, Backwards), Fillers),
    reverse(Backwards, Parts),
    append(Parts, Steps).

% Breadth first, over a queue with an open tail. A frame is visited once, so a cycle ends.
ancestry(Queue, Tail, _, _, _, []) :- Queue == Tail, !.
ancestry([Frame-Links|Queue], Tail, Seen, Module, Run, [Frame-Entries-Links|Ancestors]) :-
    findall(Entry-Steps, written(Frame, Module, Run, Entry, Steps), Entries),
    enqueue(Entries, Links, Tail, NewTail, Seen, NowSeen),
    ancestry(Queue, NewTail, NowSeen, Module, Run, Ancestors).

enqueue([], _, Tail, Tail, Seen, Seen).
enqueue([Entry-Steps|Entries], Links, Tail, NewTail, Seen, NowSeen) :-
    (   Entry = is_a(Parent),
        \+ memberchk(Parent, Seen)
    ->  Tail = [Parent-[Steps|Links]|Rest],
        enqueue(Entries, Links, Rest, NewTail, [Parent|Seen], NowSeen)
    ;   enqueue(Entries, Links, Tail, NewTail, Seen, NowSeen)
    ).

written(Frame, Module, Run, Entry, Steps) :-
    call(Run, Module:frame(Frame, Entries), Steps),
    (   is_list(Entries)
    ->  true
    ;   refuse(Frame, list_of_slots, Entries, 'write [Slot(Value), ...]')
    ),
    member(Entry, Entries),
    (   nonvar(Entry),
        fills(Entry, Slot),
        atom(Slot)
    ->  true
    ;   refuse(Frame, slot, Entry,
               'write Slot(Value), is_a(Parent), default(Slot, Value) or computed(Slot, Rule)')
    ),
    (   Entry = is_a(Parent),
        ( \+ ground(Parent) ; is_list(Parent) )
    ->  refuse(Frame, frame_name, Parent, 'write one is_a(Parent) for each parent')
    ;   true
    ).

refuse(Frame, Expected, Found, Advice) :-
    format(atom(Remark), 'in the frame ~q, ~w', [Frame, Advice]),
    throw(error(type_error(Expected, Found), context(slot/3, Remark))).

fills(default(Slot, _), Filled) :- !, Filled = Slot.
fills(computed(Slot, _), Filled) :- !, Filled = Slot.
fills(Entry, Slot) :- compound(Entry), functor(Entry, Slot, 1).

entry(Ancestors, Holder, Entry, [Steps|Links]) :-
    member(Holder-Entries-Links, Ancestors),
    member(Entry-Steps, Entries).

% All the values are found before one is compared, so that an overridden value never holds.
fillers(is_a, [_|Ancestors], _, _, Fillers) :- !,
    findall(filler(Ancestor, is_a, Links), member(Ancestor-_-Links, Ancestors), Fillers).
fillers(Slot, Ancestors, Module, Run, Fillers) :-
    Ancestors = [Frame-_-_|_],
    member(Kind, [value, default]),
    member(Ancestor, Ancestors),
    findall(Filler, filler(Kind, Slot, Frame, Ancestor, Module, Run, Filler), Fillers),
    Fillers \== [],
    !.

filler(value, Slot, Frame, Ancestor, Module, Run, filler(Value, Origin, Proved)) :-
    entry([Ancestor], Holder, Entry, Links),
    (   Entry = computed(Slot, Rule)
    ->  extended(Module:Rule, Holder, [Frame, Value], Goal),
        call(Run, Goal, Steps),
        Origin = computed(Holder),
        Proved = [Steps|Links]
    ;   functor(Entry, Slot, 1),
        arg(1, Entry, Value),
        ( Holder == Frame -> Origin = own ; Origin = value(Holder) ),
        Proved = Links
    ).
filler(default, Slot, _, Ancestor, _, _, filler(Value, default(Holder), Links)) :-
    entry([Ancestor], Holder, default(Slot, Value), Links).

extended(Qualified, Holder, Arguments, Module:Goal) :-
    strip_module(Qualified, Module, Rule),
    (   callable(Rule)
    ->  Rule =.. Given,
        append(Given, Arguments, All),
        Goal =.. All
    ;   refuse(Holder, rule_name, Rule, 'computed(Slot, Rule) calls Rule(Frame, Value)')
    ).
