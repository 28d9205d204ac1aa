"""What comes with Ruby: its core, its default gems and its bundled libraries."""

# These need no `require`, and a use of one is no import.
CORE_CONSTANTS = frozenset(
    """ARGF ARGV ArgumentError Array BasicObject Bignum Binding Class ClosedQueueError Comparable
    Complex ConditionVariable DATA Data Dir ENV EOFError Encoding EncodingError Enumerable
    Enumerator Errno Exception FalseClass Fiber FiberError File FileTest Fixnum Float
    FloatDomainError FrozenError GC Hash IO IOError IndexError Integer Interrupt Kernel KeyError
    LoadError LocalJumpError Marshal MatchData Math Method Module Mutex NameError NilClass
    NoMatchingPatternError NoMatchingPatternKeyError NoMemoryError NoMethodError
    NotImplementedError Numeric Object ObjectSpace Proc Process Queue Ractor Random Range RangeError
    Rational Refinement Regexp RegexpError RubyVM RuntimeError STDERR STDIN STDOUT ScriptError
    SecurityError Signal SignalException SizedQueue StandardError StopIteration String Struct Symbol
    SyntaxError SystemCallError SystemExit SystemStackError Thread ThreadError ThreadGroup Time
    TracePoint TrueClass TypeError UnboundMethod UncaughtThrowError Warning
    ZeroDivisionError""".split()
)
# What is required for a constant, where that is not just its name in lower case.
_FEATURES_OF_CONSTANTS = {
    **dict.fromkeys(
        """Addrinfo BasicSocket IPSocket SocketError TCPServer TCPSocket UDPSocket UNIXServer
        UNIXSocket""".split(),
        "socket",
    ),
    "DateTime": "date",
    "Delegator": "delegate",
    "DidYouMean": "did_you_mean",
    "ErrorHighlight": "error_highlight",
    "Gem": "rubygems",
    "MonitorMixin": "monitor",
    "Mutex_m": "mutex_m",
    "Observable": "observer",
    "OpenStruct": "ostruct",
    "OpenURI": "open-uri",
    "OptionParser": "optparse",
    "SimpleDelegator": "delegate",
    "SingleForwardable": "forwardable",
    "StringScanner": "strscan",
    "Win32": "win32",
}
_CONSTANTS_NAMED_AS_FEATURES = """Abbrev Base64 Benchmark BigDecimal Bundler CGI Coverage CSV Date
    Digest DRb ERB Etc Fcntl Fiddle FileUtils Find Forwardable GetoptLong IPAddr IRB JSON Kconv
    Logger Matrix Monitor NKF Open3 OpenSSL Pathname PP PrettyPrint Prime Prism PStore Psych PTY
    Racc RbConfig RDoc Readline Reline Resolv REXML Rinda Ripper RSS SecureRandom Set Shellwords
    Singleton Socket StringIO Syslog Tempfile Timeout TSort URI WeakRef WIN32OLE YAML
    Zlib""".split()
FEATURE_OF_CONSTANT = {
    **{constant: constant.lower() for constant in _CONSTANTS_NAMED_AS_FEATURES},
    **_FEATURES_OF_CONSTANTS,
}
_FEATURES = frozenset(
    [
        *FEATURE_OF_CONSTANT.values(),
        *"""complex continuation enc English enumerator expect fiber mkmf objspace optionparser
        rational resolv-replace ruby2_keywords syntax_suggest thread time tmpdir un
        unicode_normalize""".split(),
        *"""io/console io/nonblock io/wait net/ftp net/http net/https net/imap net/pop net/protocol
        net/smtp random/formatter""".split(),
    ]
)
# Gems of their own, which lie in a standard library's folder.
_OTHERS = ("bundler/audit", "json/jwt", "json/ld", "net/http/persistent", "net/http/post")


def is_standard(name: str) -> bool:
    """For what a `require` names, or a constant in the same spelling."""
    first, _, rest = name.removesuffix(".rb").removesuffix(".so").partition("/")
    if name.startswith(_OTHERS):
        return False
    return first in _FEATURES or f"{first}/{rest.partition('/')[0]}" in _FEATURES
