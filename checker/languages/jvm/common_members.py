"""Names that the standard libraries, and Android's, give to members and extensions.

After a dot, one of these is no sign of an extension in the repository that has the same name.
"""

COMMON_MEMBERS = frozenset(
    """abs add addAll all also any append apply asIterable asList asSequence associate associateBy
    await background bottom build cancel cause clear close code collect compareTo contains
    containsAll containsKey context copy copyOf copyOfRange copyTo count create data decode delete
    distinct drop dropLast dropWhile emit encode end endsWith entries equals exists filter
    filterIsInstance filterNot filterNotNull find first firstOrNull flatMap flatten flush fold
    foldLeft forEach forall foreach format get getOrDefault getOrElse getOrNull getOrPut getOrThrow
    getString getValue groupBy hasNext hashCode head headOption height id indexOf indices insert
    invoke isBlank isDefined isEmpty isNotBlank isNotEmpty isNullOrBlank isNullOrEmpty iterator join
    joinToString key keys last lastIndex lastIndexOf lastOrNull launch left length let lines
    lowercase map mapIndexed mapKeys mapNotNull mapValues matches max maxOf message min minOf minus
    mkString name next nonEmpty none onEach onFailure onSuccess open orElse orEmpty ordinal padding
    parent parse partition path plus put putAll read readBytes readText recover reduce remove
    removeAll removePrefix removeSuffix repeat replace reset resolve resume reverse reversed right
    run second send set setValue single singleOrNull size slice sort sortBy sorted sortedBy split
    start startsWith stop subList substring sum sumOf tail take takeIf takeUnless takeWhile text
    times to toArray toBoolean toByte toByteArray toChar toDouble toFloat toInt toList toLong toMap
    toMutableList toMutableMap toOption toSeq toSet toShort toString toTypedArray top trim type
    update uppercase use value values width write writeText zip""".split()
)
