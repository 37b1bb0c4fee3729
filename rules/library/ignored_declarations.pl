% Declarations and commands that matter only to other Prolog systems. They are accepted, so that
% programs written for those systems load, and they change nothing.

:- module(ignored_declarations, [
    encoding/1, style_check/1, no_style_check/1, mode/1, (public)/1, (volatile)/1, license/1,
    license/2, expects_dialect/1, set_prolog_stack/2, garbage_collect/0, garbage_collect_atoms/0,
    garbage_collect_clauses/0, trim_stacks/0, set_prolog_gc_thread/1, nodebug/0, notrace/0,
    nospyall/0, debug/0, trace/0, spy/1, nospy/1, leash/1, det/1
]).

%! encoding(+Name)
%  As a directive at the start of a line, this says that the rest of its file is in Name.
encoding(_).

%! style_check(+Check)
%! no_style_check(+Check)
%  As a directive, this turns warnings on `singleton` or `discontiguous` off or on for its file.
style_check(_).
no_style_check(_).

%! mode(+Heads)
%! public(+Predicates)
%! volatile(+Predicates)
%! det(+Predicates)
%  Nothing changes: no predicate needs this declaration.
mode(_).
public(_).
volatile(_).
det(_).

%! license(+Name)
%! license(+Name, +Component)
%  Nothing changes: the licence is for people to read.
license(_).
license(_, _).

%! expects_dialect(+Dialect)
%  Nothing changes: every file is read as SWI-Prolog reads it.
expects_dialect(_).

%! set_prolog_stack(+Stack, +Option)
%  Nothing changes: whoever runs the program sets the memory limit.
set_prolog_stack(_, _).

%! garbage_collect
%! garbage_collect_atoms
%! garbage_collect_clauses
%! trim_stacks
%! set_prolog_gc_thread(+Status)
%  Nothing changes: the machine decides when to reclaim memory.
garbage_collect.
garbage_collect_atoms.
garbage_collect_clauses.
trim_stacks.
set_prolog_gc_thread(_).

%! debug
%! leash(+Ports)
%! nospy(+Predicates)
%! nodebug
%! notrace
%! nospyall
%  Nothing changes: no debugger is running.
debug.
leash(_).
nospy(_).
nodebug.
notrace.
nospyall.

%! trace
%! spy(+Predicates)
%  A warning says that there is no tracer, and the program goes on.
trace :-
    print_message(warning, format('Hornbook has no tracer: `hornbook why` explains a goal', [])).
spy(_) :- trace.
