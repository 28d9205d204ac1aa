"""The modules that come with Perl, from 5.36 on."""

# Each of these stands for the modules below it too.
_FAMILIES = """
    App::Prove Archive::Tar CPAN::Meta DBM_Filter Encode::CN Encode::JP Encode::KR Encode::MIME
    Encode::Unicode ExtUtils::CBuilder ExtUtils::Command ExtUtils::Constant ExtUtils::Liblist
    ExtUtils::MakeMaker ExtUtils::ParseXS ExtUtils::Typemaps File::Spec I18N::LangTags Memoize
    Module::CoreList Net::FTP Pod::Perldoc Pod::Simple TAP Test2 Test::Builder Test::Tester
    Unicode::Collate autodie
"""
# The modules by their first part. A `-` stands for the module that has only that part.
_BY_FIRST_PART = {
    "App": "Cpan",
    "Attribute": "Handlers",
    "B": "- Concise Deparse Op_private Showlex Terse Xref",
    "Carp": "- Heavy",
    "Class": "Struct",
    "Compress": "Raw::Bzip2 Raw::Zlib Zlib",
    "Config": "- Extensions Perl::V",
    "Data": "Dumper",
    "Devel": "PPPort Peek SelfStubber",
    "Digest": "- MD5 SHA base file",
    "Encode": "- Alias Byte CJKConstants Config EBCDIC Encoder Encoding GSM0338 Guess Symbol TW",
    "Exporter": "- Heavy",
    "ExtUtils": """Embed Install Installed MM MM_Any MM_Unix MM_Win32 MY Manifest Miniperl
        Mkbootstrap Mksymlists PL2Bat Packlist testlib""",
    "File": "Basename Compare Copy DosGlob Fetch Find Glob GlobMapper Path Temp stat",
    "Filter": "Simple Util::Call",
    "Getopt": "Long Std",
    "HTTP": "Tiny",
    "Hash": "Util Util::FieldHash",
    "I18N": "Collate Langinfo",
    "IO": """- Compress::Base Compress::Bzip2 Compress::Deflate Compress::Gzip Compress::RawDeflate
        Compress::Zip Dir File Handle Pipe Poll Seekable Select Socket Socket::INET Socket::IP
        Socket::UNIX Uncompress::AnyInflate Uncompress::AnyUncompress Uncompress::Base
        Uncompress::Bunzip2 Uncompress::Gunzip Uncompress::Inflate Uncompress::RawInflate
        Uncompress::Unzip Zlib""",
    "IPC": "Cmd Msg Open2 Open3 Semaphore SharedMem SysV",
    "JSON": "PP PP::Boolean",
    "List": "Util Util::XS",
    "Locale": "Maketext Maketext::Simple",
    "MIME": "Base64 QuotedPrint",
    "Math": "BigFloat BigInt BigInt::Calc BigInt::FastCalc BigInt::Lib BigRat Complex Trig",
    "Module": "Load Load::Conditional Loaded Metadata",
    "Net": "Cmd Config Domain NNTP Netrc POP3 Ping SMTP Time hostent netent protoent servent",
    "Params": "Check",
    "Parse": "CPAN::Meta",
    "Perl": "OSType",
    "PerlIO": "- encoding mmap scalar via via::QuotedPrint",
    "Pod": """Checker Escapes Functions Html Man ParseLink Text Text::Color Text::Overstrike
        Text::Termcap Usage""",
    "Scalar": "Util",
    "Search": "Dict",
    "Sub": "Util",
    "Sys": "Hostname Syslog",
    "Term": "ANSIColor Cap Complete ReadLine Table",
    "Test": "- Harness More Simple use::ok",
    "Text": "Abbrev Balanced ParseWords Tabs Wrap",
    "Thread": "- Queue Semaphore",
    "Tie": "Array File Handle Hash Hash::NamedCapture Memoize RefHash Scalar StdHandle SubstrHash",
    "Time": "HiRes Local Piece Seconds gmtime localtime tm",
    "Unicode": "Normalize UCD",
    "User": "grent pwent",
    "Win32": "-",
    "Win32API": "File",
    "encoding": "- warnings",
    "threads": "- shared",
    "warnings": "- register",
}
_OF_ONE_PART = """
    AnyDBM_File AutoLoader AutoSplit Benchmark CPAN Cwd DB DB_File DirHandle Dumpvalue DynaLoader
    English Env Errno Fatal Fcntl FileCache FileHandle FindBin GDBM_File NDBM_File NEXT O ODBM_File
    Opcode POSIX SDBM_File Safe SelectSaver SelfLoader Socket Storable Symbol UNIVERSAL XSLoader
    attributes autouse base bigfloat bigint bignum bigrat blib builtin bytes charnames constant
    deprecate diagnostics experimental feature fields filetest if integer less lib locale mro ok
    open ops overload overloading parent re sigtrap sort stable strict subs utf8 vars version vmsish
"""

_STARTS = tuple(f"{family}::" for family in _FAMILIES.split())
_MODULES = frozenset(_OF_ONE_PART.split())

# The first parts under which many authors publish, so that a module there says nothing of others.
SHARED_NAMESPACES = frozenset(_BY_FIRST_PART) | frozenset(
    """Acme Algorithm AnyEvent Apache Apache2 Archive Authen Bio Business CGI CPAN Cache Catalyst
    CatalystX Convert Crypt DBD DBIx Date DateTime Dist Email Font Geo Graph HTML Image LWP Lingua
    Log Mail MojoX MooX MooseX MouseX Number Object POE Path Plack Proc Regexp SQL Set Sort
    Statistics String Task Template Test2 Tree Type Types WWW WebService X11 XML YAML""".split()
)


def is_standard(name: str) -> bool:
    first, _, rest = name.partition("::")
    if name in _MODULES or f"{name}::".startswith(_STARTS):
        return True
    return (rest or "-") in _BY_FIRST_PART.get(first, "").split()
