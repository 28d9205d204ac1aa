"""What is known of the names in Swift's library and Apple's, which cannot be read here.

The lists only hold links back, where a name of the repository could be one of these instead.
"""

import re
from collections.abc import Sequence

from archline.checker.languages.swift.facts import TRAILING_CLOSURE, UNLABELLED

_GLOBAL_FUNCTIONS = frozenset(
    """abs assert assertionFailure ceil cos debugPrint dump exit exp fatalError floor log max min
    pow precondition preconditionFailure print repeatElement round sequence sin sleep sqrt stride
    swap type withAnimation zip""".split()
)
_OF_XCTEST = frozenset(
    """XCTAssert XCTAssertEqual XCTAssertFalse XCTAssertNil XCTAssertNoThrow XCTAssertNotEqual
    XCTAssertNotNil XCTAssertThrowsError XCTAssertTrue XCTFail XCTUnwrap""".split()
)
_MEMBERS = frozenset(
    """absoluteString accentColor add addArrangedSubview addChild addConstraints addObserver
    addSubview addTarget advanced allCases allSatisfy append appendInterpolation appending
    appendingPathComponent async asyncAfter attributedText backgroundColor body borderColor
    borderWidth bottom bounds cancel center clamped close color compactMap components contains count
    data date debugDescription decode decodeIfPresent dequeueReusableCell description dismiss
    distance drop dropFirst dropLast encode encodeIfPresent enumerated error errorDescription
    expectation filter first firstIndex flatMap font forEach formatted frame get hasPrefix hasSuffix
    hash height id image index init insert isEmpty isEnabled isHidden joined last lastIndex
    lastPathComponent left length load localizedDescription lowercased map max merge min name open
    origin path post prefix present range rawValue read receive reduce register remove removeAll
    removeFirst removeLast removeValue replace replacingOccurrences resume reversed right rounded
    run send set setImage setTitle setValue shared sink size sleep sort sorted split start starts
    store string suffix text textColor tintColor title top trimmingCharacters update uppercased url
    value view width withUnsafeBytes withUnsafeMutableBytes write""".split()
)
_VIEW_MODIFIERS = frozenset(
    """accessibilityHint accessibilityIdentifier accessibilityLabel accessibilityValue alert
    animation aspectRatio background badge blur bold border buttonStyle clipShape clipped
    confirmationDialog contentShape contextMenu cornerRadius disabled environment environmentObject
    fill fixedSize focused fontWeight foregroundColor foregroundStyle fullScreenCover gesture help
    hidden ignoresSafeArea italic keyboardShortcut keyboardType lineLimit listRowBackground
    listRowInsets listRowSeparator listStyle mask modifier navigationBarTitleDisplayMode
    navigationDestination navigationTitle offset onAppear onChange onDisappear onReceive onSubmit
    onTapGesture opacity overlay padding popover position redacted refreshable resizable
    safeAreaInset scaleEffect searchable shadow sheet stroke tag task tint toolbar
    transition""".split()
)
_LABELS = frozenset(
    """action after alignment animated at before by bytes coder completion content contentsOf count
    data decoding description encoding for forKey format frame from height id in into isPresented
    item named of on options perform rawValue reason repeating separatedBy separator size string to
    using value where width with""".split()
) | {UNLABELLED, TRAILING_CLOSURE}

# A module that does not import SwiftUI does not hide these from a file that imports both.
SWIFTUI_TYPES = frozenset(
    """Alert Alignment Animation App Axis Binding Button Color Divider Edge Environment Font Form
    Gradient Grid Group Image Label Layout Link List Material Menu Namespace Path Picker Scene
    Section Settings Shape State Tab Table Text Toggle Transaction View Visibility Window""".split()
)

# The types that a type has by inheriting from, or by extending, one of these.
_OF_COLLECTIONS = "Element Index Indices Iterator SubSequence"
_INNER_TYPES = {
    "Array": _OF_COLLECTIONS,
    "AsyncSequence": "AsyncIterator Element Failure",
    "Collection": _OF_COLLECTIONS,
    "Sequence": "Element Iterator",
    "Set": _OF_COLLECTIONS,
    "String": "Element Encoding Index",
    "Dictionary": "Element Index Key Keys Value Values",
    "Optional": "Wrapped",
    "Result": "Failure Success",
    "Publisher": "Failure Output",
    "Identifiable": "ID",
    "Binding": "Value",
    "View": "Body",
    "ViewModifier": "Body Content",
    "Button": "Label",
    "Layout": "Cache Subviews",
    "Notification": "Name",
    "NSAttributedString": "Key",
    "UIControl": "Event State",
    "UIButton": "Configuration",
    "Operation": "QueuePriority",
    "Reducer": "Action State",
}
_INNER_TYPES_BY_ENDING = {
    "Style": "Body Configuration",
    "Representable": "Context Coordinator RawValue",
    "TimelineProvider": "Context Entry",
}

_PARENTS = {
    "Array": "RandomAccessCollection",
    "RandomAccessCollection": "BidirectionalCollection",
    "BidirectionalCollection": "Collection",
    "Dictionary": "Collection",
    "Set": "Collection",
    "Collection": "Sequence",
    "String": "StringProtocol",
    "StringProtocol": "BidirectionalCollection",
    "Codable": "Encodable",
    "LocalizedError": "Error",
    "UIButton": "UIControl",
    "UITextField": "UIControl",
    "UIControl": "UIView",
    "UILabel": "UIView",
    "UIImageView": "UIView",
    "UIStackView": "UIView",
    "UIScrollView": "UIView",
    "UITableView": "UIScrollView",
    "UITextView": "UIScrollView",
    "UICollectionView": "UIScrollView",
    "UITableViewCell": "UIView",
    "UICollectionViewCell": "UIView",
    "UITableViewController": "UIViewController",
    "UICollectionViewController": "UIViewController",
    "UINavigationController": "UIViewController",
    "UISplitViewController": "UIViewController",
    "UITabBarController": "UIViewController",
}


def may_be_the_sdks(member: str, labels: Sequence[str] | None) -> bool:
    """Whether a member has a name, and a call of it has labels, that the SDKs use all over."""
    is_common = member in _MEMBERS or member in _VIEW_MODIFIERS
    return is_common and _LABELS.issuperset(labels or ())


def may_be_a_standard_function(name: str, labels: Sequence[str] | None) -> bool:
    if name in _OF_XCTEST:
        return True
    return name in _GLOBAL_FUNCTIONS and _LABELS.issuperset(labels or ())


def is_distinctive(member: str, labels: Sequence[str] | None) -> bool:
    """Whether a name with its labels has three words, so that a chance namesake is unlikely."""
    words = re.findall(r"[A-Z]+[a-z0-9]*|[a-z][a-z0-9]*", member)
    own_labels = [label for label in labels or () if label not in _LABELS]
    return len(words) + len(own_labels) >= 3


def has_inner_type(outer: str, name: str) -> bool:
    if name in _INNER_TYPES.get(outer, "").split():
        return True
    for ending, names in _INNER_TYPES_BY_ENDING.items():
        if outer.endswith(ending) and name in names.split():
            return True
    return False


def parent_of(type_name: str) -> str | None:
    return _PARENTS.get(type_name)
