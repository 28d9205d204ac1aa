"""The classes and functions of PHP and its usual extensions, in lower case.

Those of a family that `standard` knows by how its names start are left out.
"""

CLASSES = frozenset(
    """__php_incomplete_class addressinfo allowdynamicproperties appenditerator argumentcounterror
    arithmeticerror arrayaccess arrayiterator arrayobject assertionerror attribute
    backedenum badfunctioncallexception badmethodcallexception cachingiterator
    callbackfilteriterator closedgeneratorexception closure collator compileerror countable
    curlfile curlhandle curlmultihandle curlsharehandle curlsharepersistenthandle
    curlstringfile dateerror dateexception dateinterval dateinvalidoperationexception
    dateinvalidtimezoneexception datemalformedintervalstringexception
    datemalformedperiodstringexception datemalformedstringexception dateobjecterror
    dateperiod daterangeerror datetime datetimeimmutable datetimeinterface datetimezone
    deflatecontext delayedtargetvalidation deprecated directory directoryiterator
    divisionbyzeroerror domainexception emptyiterator error errorexception exception ffi
    fiber fibererror filesystemiterator filteriterator finfo gdfont gdimage generator
    globiterator gmp hashcontext infiniteiterator inflatecontext internaliterator
    invalidargumentexception iterator iteratoraggregate iteratoriterator jsonexception
    jsonserializable lengthexception libxmlerror limititerator locale logicexception
    messageformatter multipleiterator mysqli mysqli_driver mysqli_result
    mysqli_sql_exception mysqli_stmt mysqli_warning nodiscard norewinditerator normalizer
    numberformatter opensslasymmetrickey opensslcertificate
    opensslcertificatesigningrequest outeriterator outofboundsexception outofrangeexception
    overflowexception override parentiterator parseerror pdo pdoexception pdorow
    pdostatement phar phardata pharexception pharfileinfo php_user_filter phptoken
    rangeexception reflector regexiterator requestparsebodyexception resourcebundle
    returntypewillchange roundingmode runtimeexception seekableiterator sensitiveparameter
    sensitiveparametervalue serializable sessionhandler sessionhandlerinterface
    sessionidinterface sessionupdatetimestamphandlerinterface shmop simplexmlelement
    simplexmliterator snmp soapclient soapfault soapheader soapparam soapserver soapvar
    socket sodiumexception spoofchecker sqlite3 sqlite3exception sqlite3result sqlite3stmt
    stdclass streambucket stringable sysvmessagequeue sysvsemaphore sysvsharedmemory
    throwable tidy tidynode transliterator traversable typeerror uconverter
    underflowexception unexpectedvalueexception unhandledmatcherror unitenum valueerror
    weakmap weakreference xmlparser xmlreader xmlwriter xsltprocessor ziparchive""".split()
)
# Each function of these extensions starts with the word and an underscore.
FUNCTION_FAMILIES = frozenset(
    """collator ctype curl datefmt dba exif finfo ftp gc gmp grapheme iconv idn intl intlcal
    intlgregcal intltz ldap libxml mb msgfmt mysqli normalizer numfmt ob odbc opcache
    openssl pcntl pg posix preg readline resourcebundle sem shm shmop simplexml socket
    sodium spl transliterator xmlwriter""".split()
)
FUNCTIONS = frozenset(
    """_ abs acos acosh addcslashes addslashes array_all array_any array_change_key_case
    array_chunk array_column array_combine array_count_values array_diff array_diff_assoc
    array_diff_key array_diff_uassoc array_diff_ukey array_fill array_fill_keys
    array_filter array_find array_find_key array_first array_flip array_intersect
    array_intersect_assoc array_intersect_key array_intersect_uassoc array_intersect_ukey
    array_is_list array_key_exists array_key_first array_key_last array_keys array_last
    array_map array_merge array_merge_recursive array_multisort array_pad array_pop
    array_product array_push array_rand array_reduce array_replace array_replace_recursive
    array_reverse array_search array_shift array_slice array_splice array_sum array_udiff
    array_udiff_assoc array_udiff_uassoc array_uintersect array_uintersect_assoc
    array_uintersect_uassoc array_unique array_unshift array_values array_walk
    array_walk_recursive arsort asin asinh asort assert assert_options atan atan2 atanh
    base64_decode base64_encode base_convert basename bcadd bcceil bccomp bcdiv bcdivmod
    bcfloor bcmod bcmul bcpow bcpowmod bcround bcscale bcsqrt bcsub bin2hex
    bind_textdomain_codeset bindec bindtextdomain boolval cal_days_in_month cal_from_jd
    cal_info cal_to_jd call_user_func call_user_func_array ceil chdir checkdate checkdnsrr
    chgrp chmod chop chown chr chroot chunk_split class_alias class_exists class_implements
    class_parents class_uses clearstatcache cli_get_process_title cli_set_process_title
    closedir closelog compact connection_aborted connection_status constant
    convert_uudecode convert_uuencode copy cos cosh count count_chars crc32 crypt current
    date date_add date_create date_create_from_format date_create_immutable
    date_create_immutable_from_format date_date_set date_default_timezone_get
    date_default_timezone_set date_diff date_format date_get_last_errors
    date_interval_create_from_date_string date_interval_format date_isodate_set date_modify
    date_offset_get date_parse date_parse_from_format date_sub date_sun_info date_sunrise
    date_sunset date_time_set date_timestamp_get date_timestamp_set date_timezone_get
    date_timezone_set dcgettext dcngettext debug_backtrace debug_print_backtrace
    debug_zval_dump decbin dechex decoct define defined deflate_add deflate_init deg2rad
    dgettext dir dirname disk_free_space disk_total_space diskfreespace dl dngettext
    dns_check_record dns_get_mx dns_get_record dom_import_simplexml doubleval easter_date
    easter_days end enum_exists error_clear_last error_get_last error_log error_reporting
    escapeshellarg escapeshellcmd exec exp explode expm1 extension_loaded extract fclose
    fdatasync fdiv feof fflush fgetc fgetcsv fgets file file_exists file_get_contents
    file_put_contents fileatime filectime filegroup fileinode filemtime fileowner fileperms
    filesize filetype filter_has_var filter_id filter_input filter_input_array filter_list
    filter_var filter_var_array floatval flock floor flush fmod fnmatch fopen
    forward_static_call forward_static_call_array fpassthru fpow fprintf fputcsv fputs
    fread frenchtojd fscanf fseek fsockopen fstat fsync ftell ftok ftruncate func_get_arg
    func_get_args func_num_args function_exists fwrite get_browser get_called_class
    get_cfg_var get_class get_class_methods get_class_vars get_current_user get_debug_type
    get_declared_classes get_declared_interfaces get_declared_traits get_defined_constants
    get_defined_functions get_defined_vars get_error_handler get_exception_handler
    get_extension_funcs get_headers get_html_translation_table get_include_path
    get_included_files get_loaded_extensions get_mangled_object_vars get_meta_tags
    get_object_vars get_parent_class get_required_files get_resource_id get_resource_type
    get_resources getallheaders getcwd getdate getenv gethostbyaddr gethostbyname
    gethostbynamel gethostname getimagesize getimagesizefromstring getlastmod getmxrr
    getmygid getmyinode getmypid getmyuid getopt getprotobyname getprotobynumber getrandmax
    getrusage getservbyname getservbyport gettext gettimeofday gettype glob gmdate gmmktime
    gmstrftime gregoriantojd gzclose gzcompress gzdecode gzdeflate gzencode gzeof gzfile
    gzgetc gzgets gzinflate gzopen gzpassthru gzputs gzread gzrewind gzseek gztell
    gzuncompress gzwrite hash hash_algos hash_copy hash_equals hash_file hash_final
    hash_hkdf hash_hmac hash_hmac_algos hash_hmac_file hash_init hash_pbkdf2 hash_update
    hash_update_file hash_update_stream header header_register_callback header_remove
    headers_list headers_sent hebrev hex2bin hexdec highlight_file highlight_string hrtime
    html_entity_decode htmlentities htmlspecialchars htmlspecialchars_decode
    http_build_query http_clear_last_response_headers http_get_last_response_headers
    http_response_code hypot iconv idate ignore_user_abort image_type_to_extension
    image_type_to_mime_type implode in_array inet_ntop inet_pton inflate_add
    inflate_get_read_len inflate_get_status inflate_init ini_alter ini_get ini_get_all
    ini_parse_quantity ini_restore ini_set intdiv interface_exists intval ip2long iptcembed
    iptcparse is_a is_array is_bool is_callable is_countable is_dir is_double is_executable
    is_file is_finite is_float is_infinite is_int is_integer is_iterable is_link is_long
    is_nan is_null is_numeric is_object is_readable is_resource is_scalar is_string
    is_subclass_of is_uploaded_file is_writable is_writeable iterator_apply iterator_count
    iterator_to_array jddayofweek jdmonthname jdtofrench jdtogregorian jdtojewish
    jdtojulian jdtounix jewishtojd join json_decode json_encode json_last_error
    json_last_error_msg json_validate juliantojd key key_exists krsort ksort lcfirst
    lcg_value lchgrp lchown levenshtein link linkinfo locale_accept_from_http
    locale_canonicalize locale_compose locale_filter_matches locale_get_all_variants
    locale_get_default locale_get_display_language locale_get_display_name
    locale_get_display_region locale_get_display_script locale_get_display_variant
    locale_get_keywords locale_get_primary_language locale_get_region locale_get_script
    locale_lookup locale_parse locale_set_default localeconv localtime log log10 log1p
    long2ip lstat ltrim mail max md5 md5_file memory_get_peak_usage memory_get_usage
    memory_reset_peak_usage metaphone method_exists mhash mhash_count mhash_get_block_size
    mhash_get_hash_name mhash_keygen_s2k microtime mime_content_type min mkdir mktime
    move_uploaded_file msg_get_queue msg_queue_exists msg_receive msg_remove_queue msg_send
    msg_set_queue msg_stat_queue mt_getrandmax mt_rand mt_srand natcasesort natsort
    net_get_interfaces next ngettext nl2br nl_langinfo number_format octdec opendir openlog
    ord output_add_rewrite_var output_reset_rewrite_vars pack parse_ini_file
    parse_ini_string parse_str parse_url passthru password_algos password_get_info
    password_hash password_needs_rehash password_verify pathinfo pclose pdo_drivers
    pfsockopen php_ini_loaded_file php_ini_scanned_files php_sapi_name php_strip_whitespace
    php_uname phpcredits phpinfo phpversion pi popen pos pow prev print_r printf proc_close
    proc_get_status proc_nice proc_open proc_terminate property_exists putenv
    quoted_printable_decode quoted_printable_encode quotemeta rad2deg rand random_bytes
    random_int range rawurldecode rawurlencode readdir readfile readgzfile readline
    readlink realpath realpath_cache_get realpath_cache_size register_shutdown_function
    register_tick_function rename request_parse_body reset restore_error_handler
    restore_exception_handler rewind rewinddir rmdir round rsort rtrim scandir serialize
    session_abort session_cache_expire session_cache_limiter session_commit
    session_create_id session_decode session_destroy session_encode session_gc
    session_get_cookie_params session_id session_module_name session_name
    session_regenerate_id session_register_shutdown session_reset session_save_path
    session_set_cookie_params session_set_save_handler session_start session_status
    session_unset session_write_close set_error_handler set_exception_handler
    set_file_buffer set_include_path set_time_limit setcookie setlocale setrawcookie
    settype sha1 sha1_file shell_exec show_source shuffle similar_text sin sinh sizeof
    sleep sort soundex sprintf sqrt srand sscanf stat str_contains str_decrement
    str_ends_with str_getcsv str_increment str_ireplace str_pad str_repeat str_replace
    str_rot13 str_shuffle str_split str_starts_with str_word_count strcasecmp strchr strcmp
    strcoll strcspn stream_bucket_append stream_bucket_make_writeable stream_bucket_new
    stream_bucket_prepend stream_context_create stream_context_get_default
    stream_context_get_options stream_context_get_params stream_context_set_default
    stream_context_set_option stream_context_set_params stream_copy_to_stream
    stream_filter_append stream_filter_prepend stream_filter_register stream_filter_remove
    stream_get_contents stream_get_filters stream_get_line stream_get_meta_data
    stream_get_transports stream_get_wrappers stream_is_local stream_isatty
    stream_register_wrapper stream_resolve_include_path stream_select stream_set_blocking
    stream_set_chunk_size stream_set_read_buffer stream_set_timeout stream_set_write_buffer
    stream_socket_accept stream_socket_client stream_socket_enable_crypto
    stream_socket_get_name stream_socket_pair stream_socket_recvfrom stream_socket_sendto
    stream_socket_server stream_socket_shutdown stream_supports_lock
    stream_wrapper_register stream_wrapper_restore stream_wrapper_unregister strftime
    strip_tags stripcslashes stripos stripslashes stristr strlen strnatcasecmp strnatcmp
    strncasecmp strncmp strpbrk strpos strptime strrchr strrev strripos strrpos strspn
    strstr strtok strtolower strtotime strtoupper strtr strval substr substr_compare
    substr_count substr_replace symlink sys_get_temp_dir sys_getloadavg syslog system tan
    tanh tempnam textdomain time time_nanosleep time_sleep_until
    timezone_abbreviations_list timezone_identifiers_list timezone_location_get
    timezone_name_from_abbr timezone_name_get timezone_offset_get timezone_open
    timezone_transitions_get timezone_version_get tmpfile token_get_all token_name touch
    trait_exists trigger_error trim uasort ucfirst ucwords uksort umask uniqid unixtojd
    unlink unpack unregister_tick_function unserialize urldecode urlencode user_error
    usleep usort utf8_decode utf8_encode var_dump var_export version_compare vfprintf
    vprintf vsprintf wordwrap xml_error_string xml_get_current_byte_index
    xml_get_current_column_number xml_get_current_line_number xml_get_error_code xml_parse
    xml_parse_into_struct xml_parser_create xml_parser_create_ns xml_parser_free
    xml_parser_get_option xml_parser_set_option xml_set_character_data_handler
    xml_set_default_handler xml_set_element_handler xml_set_end_namespace_decl_handler
    xml_set_external_entity_ref_handler xml_set_notation_decl_handler xml_set_object
    xml_set_processing_instruction_handler xml_set_start_namespace_decl_handler
    xml_set_unparsed_entity_decl_handler zend_version zlib_decode zlib_encode
    zlib_get_coding_type""".split()
)
