#if canImport(UIKit)
import Foundation
import ThereaboutsHost
@preconcurrency import UserNotifications

/// `NotificationPresenter` over `UNUserNotificationCenter`.
struct SystemNotifications: NotificationPresenter {
    let log: Log

    func show(_ notification: LocalNotification) async {
        await add(notification, trigger: nil)
    }

    func schedule(_ notification: LocalNotification, at time: Date) async {
        let parts: Set<Calendar.Component> = [.calendar, .timeZone, .year, .month, .day, .hour, .minute, .second]
        let moment = Calendar(identifier: .gregorian).dateComponents(parts, from: time)
        await add(notification, trigger: UNCalendarNotificationTrigger(dateMatching: moment, repeats: false))
    }

    func unschedule(_ identifier: String) {
        UNUserNotificationCenter.current().removePendingNotificationRequests(withIdentifiers: [identifier])
    }

    private func add(_ notification: LocalNotification, trigger: UNNotificationTrigger?) async {
        let center = UNUserNotificationCenter.current()
        // Each button shares a location or speaks for the owner, so the phone is unlocked first.
        let actions = notification.buttons.map {
            UNNotificationAction(identifier: $0.identifier, title: $0.title, options: .authenticationRequired)
        }
        // The title may name a place. Without options, a category hides it too wherever previews are hidden.
        let category = UNNotificationCategory(
            identifier: notification.category, actions: actions, intentIdentifiers: [])
        let others = await center.notificationCategories().filter { $0.identifier != category.identifier }
        center.setNotificationCategories(others.union([category]))

        let content = UNMutableNotificationContent()
        content.title = notification.title
        content.body = notification.body
        content.sound = notification.urgency == .quiet ? nil : .default
        content.interruptionLevel =
            switch notification.urgency {
            case .quiet: .passive
            case .usual: .active
            case .alarm: .timeSensitive
            }
        content.categoryIdentifier = notification.category
        content.userInfo = notification.userInfo
        do {
            try await center.add(
                UNNotificationRequest(identifier: notification.identifier, content: content, trigger: trigger))
        } catch {
            log("Could not show a notification: error \((error as NSError).code)")
        }
    }

    func remove(_ identifier: String) {
        unschedule(identifier)
        UNUserNotificationCenter.current().removeDeliveredNotifications(withIdentifiers: [identifier])
    }

    func identifiersOnShow() async -> Set<String> {
        await withCheckedContinuation { continuation in
            UNUserNotificationCenter.current().getDeliveredNotifications { @Sendable delivered in
                continuation.resume(returning: Set(delivered.map(\.request.identifier)))
            }
        }
    }
}

extension UNNotification {
    /// How to present it while the app is on screen, where iOS would otherwise show nothing.
    public var presentationOnScreen: UNNotificationPresentationOptions {
        switch request.content.interruptionLevel {
        case .passive: [.list]
        case .timeSensitive: [.banner, .list, .sound]
        default: [.banner, .list]
        }
    }
}

extension LocalNotification.Response {
    /// Nil for a notification that is not from Thereabouts.
    public init?(_ response: UNNotificationResponse) {
        let isTap = response.actionIdentifier == UNNotificationDefaultActionIdentifier
        let userInfo = response.notification.request.content.userInfo as? [String: String]
        self.init(userInfo: userInfo ?? [:], button: isTap ? nil : response.actionIdentifier)
    }
}
#endif
