"""The modules that come with Erlang/OTP and with Elixir."""

OTP_APPLICATIONS = frozenset(
    """asn1 common_test compiler crypto debugger dialyzer diameter edoc eldap erl_docgen
    erl_interface erts et eunit ftp hipe inets jinterface kernel megaco mnesia observer odbc os_mon
    parsetools public_key reltool runtime_tools sasl snmp ssh ssl stdlib syntax_tools tftp tools wx
    xmerl""".split()
)

_OTP_MODULES = OTP_APPLICATIONS | frozenset(
    """alarm_handler application application_controller application_master argparse array atomics
    auth base64 beam_asm beam_disasm beam_lib binary c calendar cerl cerl_clauses cerl_trees code
    code_server compile core_lint core_pp counters cover cprof cpu_sup crashdump_viewer ct dbg dets
    dict digraph digraph_utils disk_log disksup dist_util dyntrace edlin edlin_expand epp epp_dodger
    eprof erlang erpc error_handler error_logger error_logger_file_h error_logger_tty_h escript etop
    ets file file_sorter filelib filename fprof gb_sets gb_trees gen gen_event gen_fsm gen_sctp
    gen_server gen_statem gen_tcp gen_udp gl global global_group glu graph group heart http_uri
    http_util httpc httpd i inet inet6_tcp inet6_udp inet_config inet_db inet_dns inet_parse
    inet_res inet_tcp inet_tcp_dist inet_tls_dist inet_udp init instrument int io io_ansi io_lib
    io_lib_format io_lib_pretty json lcnt leex lists log_mf_h logger logger_config logger_disk_log_h
    logger_filters logger_formatter logger_handler logger_std_h make maps math memsup merl
    merl_transform mod_alias mod_auth mod_esi mod_security ms_transform msacc net net_adm net_kernel
    orddict ordsets os otp_internal peer persistent_term pg pg2 pool prettypr proc_lib proplists qlc
    queue rand random rb re release_handler rpc scheduler seq_trace sets shell shell_default
    shell_docs slave socket sofs ssl_cipher ssl_cipher_format ssl_crl_cache ssl_session_cache_api
    string supervisor supervisor_bridge sys system_information systools tags timer tprof trace ttb
    unicode unicode_util uri_string user user_drv win32reg wrap_log_reader xref yecc zip zlib zstd
    erl_abstract_code erl_anno erl_bifs erl_boot_server erl_comment_scan erl_compile erl_ddll
    erl_epmd erl_error erl_eval erl_expand_records erl_features erl_internal erl_lint erl_parse
    erl_posix_msg erl_pp erl_prettypr erl_prim_loader erl_recomment erl_scan erl_syntax
    erl_signal_handler erl_syntax_lib erl_tar erl_tracer erl_types beam_validator sasl_report
    ssl_crl_cache_api ssl_manager ssl_pkix_db v3_core""".split()
)
# How the names start in the applications that have many modules.
_OTP_FAMILIES = tuple(
    """asn1ct asn1rt ct_ dialyzer_ diameter_ edoc_ elixir_ erts_ eunit_ httpd_ megaco_ mnesia_ prim_
    pubkey_ release_handler_ reltool_ snmp ssh_ systools_ wx xmerl_ xref_""".split()
)

_ELIXIR_MODULES = frozenset(
    """Access Agent Application ArgumentError ArithmeticError Atom BadArityError BadBooleanError
    BadFunctionError BadMapError BadStructError Base Behaviour BitString Bitwise Calendar
    CaseClauseError Code Collectable CompileError CondClauseError Config Date DateTime Dict Duration
    DynamicSupervisor EEx Enum Enumerable ErlangError ExUnit Exception File Float Function
    FunctionClauseError GenEvent GenServer HashDict HashSet IEx IO Inspect Integer JSON Kernel
    KeyError Keyword List Logger Macro Map MapSet MatchError MismatchedDelimiterError
    MissingApplicationsError Mix Module NaiveDateTime Node OptionParser PID PartitionSupervisor Path
    Port Process Protocol Range Record Reference Regex Registry RuntimeError Set Stream String
    StringIO Supervisor SyntaxError System SystemLimitError Task Time TokenMissingError
    TryClauseError Tuple URI UndefinedFunctionError UnicodeConversionError Version
    WithClauseError Any elixir""".split()
)


def is_standard(module: str) -> bool:
    """For a header, such as `kernel/include/file.hrl`, its application decides."""
    if "/" in module:
        return module.partition("/")[0] in OTP_APPLICATIONS
    if module.partition(".")[0] in _ELIXIR_MODULES:
        return True
    return module in _OTP_MODULES or module.startswith(_OTP_FAMILIES)
