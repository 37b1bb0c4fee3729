"""Where SWI-Prolog keeps each predicate: in `system`, or in a library that must be imported.

A predicate that is not listed here belongs to the library of its file's name, or is Hornbook's own.
"""

from functools import cache

from inference.program import library
from kb.clauses import Key

HOMES = {
    "system": """!/0 *->/2 ,/2 ->/2 ;/2 </2 =/2 =../2 =:=/2 =</2 ==/2 =@=/2 =\\=/2 >/2 >=/2 ?=/2
        @</2 @=</2 @>/2 @>=/2 [|]/2 \\+/1 \\=/2 \\==/2 \\=@=/2 abolish/1,2 abolish_all_tables/0
        abort/0 absolute_file_name/2,3 access_file/2 acyclic_term/1 append/1 apply/2 arg/3
        assert/1,2 asserta/1,2 assertz/1,2 at_end_of_stream/0,1 atom/1 atom_chars/2 atom_codes/2
        atom_concat/3 atom_length/2 atom_number/2 atom_prefix/2 atom_string/2 atom_to_term/3
        atomic/1 atomic_list_concat/2,3 atomics_to_string/2 b_getval/2 b_setval/2 bagof/3 between/3
        call_cleanup/2 call_with_depth_limit/3 call_with_inference_limit/3 callable/1 catch/3
        catch_with_backtrace/3 char_code/2 char_conversion/2 char_type/2 character_count/2
        clause/2,3 close/1,2 code_type/2 compare/3 compound/1 compound_name_arguments/3
        compound_name_arity/3 consult/1 copy_term/2,3 copy_term_nat/2 create_prolog_flag/3
        current_arithmetic_function/1 current_char_conversion/2 current_input/1 current_key/1
        current_module/1 current_op/3 current_output/1 current_predicate/1,2 current_prolog_flag/2
        cyclic_term/1 date_time_stamp/2 dcg_translate_rule/2 delete_directory/1 delete_file/1 det/1
        directory_files/2 discontiguous/1 divmod/4 downcase_atom/2 duplicate_term/2 dynamic/1
        ensure_loaded/1 erase/1 exists_directory/1 exists_file/1 expand_file_name/2 expand_goal/2
        expand_term/2 export/1 fail/0 false/0 file_base_name/2 file_directory_name/2
        file_name_extension/3 findall/3,4 findnsols/4,5 flag/3 float/1 float_class/2
        flush_output/0,1 forall/2 format/1,2,3 format_time/3,4 freeze/2 frozen/2 functor/3
        garbage_collect/0 garbage_collect_atoms/0 garbage_collect_clauses/0 get/1,2 get0/1,2
        get_byte/1,2 get_char/1,2 get_code/1,2 get_flag/2 get_single_char/1 get_time/1 ground/1
        halt/0,1 ignore/1 initialization/1,2 instance/2 integer/1 is/2 is_absolute_file_name/1
        is_list/1 is_stream/1 keysort/2 leash/1 length/2 license/1,2 line_count/2 line_position/2
        load_files/2 make_directory/1 memberchk/2 meta_predicate/1 msort/2 multifile/1 name/2
        nb_current/2 nb_delete/1 nb_getval/2 nb_setarg/3 nb_setval/2 nl/0,1 nonvar/1
        normalize_space/2 not/1 notrace/0 nth_clause/3 nth_integer_root_and_remainder/4 number/1
        number_chars/2 number_codes/2 number_string/2 numbervars/3 once/1 op/3 open/3,4
        open_null_stream/1 open_string/2 peek_byte/1,2 peek_char/1,2 peek_code/1,2 peek_string/3
        phrase/2,3 plus/3 predicate_property/2 print/1,2 print_message/2 print_message_lines/3
        prolog_load_context/2 prompt/2 prompt1/1 public/1 put/1,2 put_byte/1,2 put_char/1,2
        put_code/1,2 random_property/1 rational/1,3 read/1,2 read_clause/3 read_string/3,5
        read_term/2,3 read_term_from_atom/3 recorda/2,3 recorded/2,3 recordz/2,3 reexport/1,2
        rename_file/2 repeat/0 retract/1 retractall/1 same_term/2 see/1 seeing/1 seek/4 seen/0
        set_flag/2 set_input/1 set_output/1 set_prolog_flag/2 set_prolog_gc_thread/1
        set_prolog_stack/2 set_random/1 set_stream/2 set_stream_position/2 setarg/3 setof/3
        setup_call_cleanup/3 size_file/2 skip/1,2 sleep/1 sort/2,4 split_string/4 stamp_date_time/3
        statistics/2 stream_position_data/3 stream_property/2 string/1 string_chars/2 string_code/3
        string_codes/2 string_concat/3 string_length/2 string_lower/2 string_upper/2 strip_module/3
        style_check/1 sub_atom/5 sub_atom_icasechk/3 sub_string/5 subsumes_term/2 succ/2 tab/1,2
        table/1 tell/1 telling/1 term_hash/2 term_string/2,3 term_to_atom/2 term_variables/2,3
        text_to_string/2 thread_local/1 throw/1 time_file/2 tmp_file/2 tnot/1 told/0 trace/0
        trim_stacks/0 true/0 ttyflush/0 unifiable/3 unify_with_occurs_check/2 upcase_atom/2
        use_module/1,2 var/1 variant_hash/2 volatile/1 with_output_to/2 working_directory/2
        write/1,2 write_canonical/1,2 write_term/2,3 writeln/1,2 writeq/1,2""",
    "ansi_term": "ansi_format/3",
    "backcomp": "concat_atom/2,3 flush/0 string_to_atom/2 sumlist/2",
    "date": "day_of_the_week/2",
    "dialect": "expects_dialect/1",
    "edinburgh": "debug/0 display/1 nodebug/0 reconsult/1 unknown/2",
    "filesex": "directory_file_path/3",
    "gensym": "gensym/2 reset_gensym/0,1",
    "listing": "listing/0,1 portray_clause/1,2,3",
    "make": "make/0",
    "plunit": "begin_tests/1,2 end_tests/1 load_test_files/1",
    "porter_stem": "tokenize_atom/2",
    "prolog_debug": "nospy/1 nospyall/0 spy/1",
    "quintus": "date/1 mode/1 no_style_check/1 otherwise/0",
    "readln": "readln/1",
    "readutil": "read_line_to_codes/2,3 read_line_to_string/2",
    "statistics": "statistics/0",
    "terms": "mapargs/3 mapsubterms/3",
    "time": "call_with_time_limit/2",
    "tty": "tty_clear/0",
    "varnumbers": "numbervars/1",
    "when": "when/2",
    "writef": "swritef/2,3 writef/1,2",
}


@cache
def homes() -> dict[Key, str]:
    """Return the SWI-Prolog library, or `system`, of each predicate that has one."""
    found = {key: file for key, file in library.exports().items() if not key[0].startswith("$")}
    for home, entries in HOMES.items():
        for name, _, arities in (entry.rpartition("/") for entry in entries.split()):
            found |= {(name, int(arity)): home for arity in arities.split(",")}
    return found
