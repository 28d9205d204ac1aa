"""Names that the standard libraries, and Android's, give to members and extensions.

After a dot, one of these is no sign of an extension in the repository that has the same name.
"""

COMMON_MEMBERS = frozenset(
    """abs add addAll all also and any append apply asIterable asList asSequence associate
    associateBy await background bottom build cancel cause clear close code coerceAtLeast
    coerceAtMost coerceIn collect compareTo contains containsAll containsKey context copy copyOf
    copyOfRange copyTo count create data decode delete distinct div downTo drop dropLast dropWhile
    emit encode end endsWith entries equals exists filter filterIsInstance filterNot filterNotNull
    find first firstOrNull flatMap flatten flush fold foldLeft forEach forall foreach format get
    getOrDefault getOrElse getOrNull getOrPut getOrThrow getString getValue groupBy hasNext hashCode
    head headOption height id indexOf indices insert inv invoke isBlank isDefined isEmpty isNotBlank
    isNotEmpty isNullOrBlank isNullOrEmpty iterator join joinToString key keys last lastIndex
    lastIndexOf lastOrNull launch left length let lines lowercase map mapIndexed mapKeys mapNotNull
    mapValues matches max maxOf message min minOf minus mkString mod name next nonEmpty none onEach
    onFailure onSuccess open or orElse orEmpty ordinal padding parent parse partition path plus put
    putAll read readBytes readText recover reduce rem remove removeAll removePrefix removeSuffix
    repeat replace reset resolve resume reverse reversed right roundToInt run second send set
    setValue shl shr single singleOrNull size slice sort sortBy sorted sortedBy split start
    startsWith step stop subList substring sum sumOf tail take takeIf takeUnless takeWhile text
    times to toArray toBoolean toByte toByteArray toChar toDouble toFloat toInt toList toLong toMap
    toMutableList toMutableMap toOption toSeq toSet toShort toString toTypedArray top trim type
    until update uppercase use ushr value values width write writeText xor zip""".split()
)

BASIC_TYPES = frozenset("Any Boolean Byte Char Double Float Int Long Number Short String".split())

# Every Kotlin file has these functions and constructors, which its package may overload.
DEFAULT_FUNCTIONS = frozenset(
    """Array ByteArray CharArray Error Exception IntArray List MutableList Pair Regex Sequence
    String arrayOf assert buildList buildMap buildString check checkNotNull emptyList emptyMap error
    lazy listOf mapOf maxOf minOf mutableListOf mutableMapOf print println repeat require
    requireNotNull run runCatching sequence setOf synchronized with""".split()
)
