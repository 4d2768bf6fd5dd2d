import Foundation
import ThereaboutsCore

/// The system's notification centre.
@MainActor
public protocol NotificationPresenter {
    /// Shows `notification` in place of any earlier one with its identifier.
    func show(_ notification: LocalNotification) async

    /// Has the system show `notification` at `time`, whether or not the app runs. It replaces one that is scheduled
    /// under the same identifier.
    func schedule(_ notification: LocalNotification, at time: Date) async

    /// Takes back a notification that has yet to be shown.
    func unschedule(_ identifier: String)

    /// Takes the notification with `identifier` away, whether it is on show or scheduled.
    func remove(_ identifier: String)

    /// The identifiers of the notifications that are still there.
    func identifiersOnShow() async -> Set<String>
}

/// A notice in the terms of `UserNotifications`.
public struct LocalNotification: Equatable, Sendable {
    public struct Button: Equatable, Sendable {
        public let identifier: String
        public let title: String
    }

    /// How much it interrupts.
    public enum Urgency: Sendable {
        /// It is only listed, without a sound or a banner.
        case quiet
        case usual
        /// It sounds, and breaks through a Focus that allows time-sensitive notifications.
        case alarm
    }

    /// What the owner meant by touching a notification.
    public enum Response: Equatable, Sendable {
        case open(NoticeKind)
        case act(NoticeAction, about: NoticeKind)

        /// `userInfo` is the notification's, and `button` is nil for a tap on its text. Gives nil for a notification
        /// that is not from Thereabouts.
        public init?(userInfo: [String: String], button: String?) {
            guard let kind = NoticeKind(json: userInfo[kindKey]) else { return nil }
            guard let button else {
                self = .open(kind)
                return
            }
            guard let action = NoticeAction(json: userInfo[button]) else { return nil }
            self = .act(action, about: kind)
        }
    }

    private static let kindKey = "org.thereabouts.kind"

    public private(set) var identifier: String
    public let urgency: Urgency
    public let title: String
    public let body: String
    public let buttons: [Button]
    /// All that a response needs, since it may come after a relaunch.
    public let userInfo: [String: String]

    /// iOS takes buttons from a registered category, so each set of them has one. It names no contact.
    public var category: String { (["org.thereabouts"] + buttons.map(\.title)).joined(separator: "/") }

    init(_ notice: WordedNotice, isQuiet: Bool = false) throws {
        identifier = try Self.identifier(of: notice.kind)
        urgency =
            switch notice.kind {
            // This is urgent, since the owner can shut the other phone out only before the contact accepts it.
            case .otherPhone: .alarm
            // A parent has asked for it, and needs it at that hour whatever their Focus.
            case .overdue: .alarm
            default: notice.isAlarm ? .alarm : isQuiet ? .quiet : .usual
            }
        title = notice.title
        body = notice.text
        buttons = notice.buttons.enumerated().map { Button(identifier: "button \($0)", title: $1.label) }
        let actions = try zip(buttons, notice.buttons).map { ($0.identifier, try $1.action.json()) }
        userInfo = Dictionary(uniqueKeysWithValues: actions + [(Self.kindKey, identifier)])
    }

    static func identifier(of kind: NoticeKind) throws -> String {
        try kind.json()
    }

    /// A copy with another identifier, so that it is shown beside the notification of its kind and does not replace it.
    func aside() -> LocalNotification {
        var copy = self
        copy.identifier += " aside"
        return copy
    }
}

extension Encodable {
    fileprivate func json() throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return String(decoding: try encoder.encode(self), as: UTF8.self)
    }
}

extension Decodable {
    fileprivate init?(json: String?) {
        guard let json, let value = try? JSONDecoder().decode(Self.self, from: Data(json.utf8)) else { return nil }
        self = value
    }
}
