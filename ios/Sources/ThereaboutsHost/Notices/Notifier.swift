import ThereaboutsCore

/// Shows the core's notices as notifications.
@MainActor
final class Notifier {
    private let runner: AgentRunner
    private let presenter: any NotificationPresenter
    private var ongoing: [WordedNotice] = []

    init(runner: AgentRunner, presenter: any NotificationPresenter) {
        self.runner = runner
        self.presenter = presenter
    }

    func refresh() async {
        let due = await runner.attempt("take notifications") { try $0.mail().takeNotifications(now: $1) }
        guard let due else { return }
        for kind in due.dismiss {
            if let identifier = try? LocalNotification.identifier(of: kind) { presenter.remove(identifier) }
        }
        for notice in due.fresh {
            let worded = await runner.wording().notification(notice: notice)
            await show { try LocalNotification(worded) }
        }
        var listed: [WordedNotice] = []
        for notice in due.ongoing {
            let worded = await runner.wording().notification(notice: notice)
            listed.append(worded)
            // iOS cannot pin a notification, so one that was cleared is put back, without a sound.
            if ongoing.contains(worded), await isOnShow(notice.kind) { continue }
            await show { try LocalNotification(worded, isQuiet: true) }
        }
        ongoing = listed
    }

    /// Says why a button of the notification about `kind` did nothing.
    func showFailure(_ error: any Error, of action: NoticeAction, about kind: NoticeKind) async {
        let wording = await runner.wording()
        let notice = { (titleId: String) in
            WordedNotice(
                kind: kind, title: wording.text(id: titleId), text: wording.explain(error), buttons: [], isAlarm: false)
        }
        switch action {
        case .sendOnce, .shareForAnHour: await show { try LocalNotification(notice("host-not-sent")) }
        // The trip or the call is still going on, so its own notification keeps its place.
        case .stopTrip, .callOff, .acknowledge: await show { try LocalNotification(notice("host-not-done")).aside() }
        }
    }

    private func isOnShow(_ kind: NoticeKind) async -> Bool {
        guard let identifier = try? LocalNotification.identifier(of: kind) else { return false }
        return await presenter.identifiersOnShow().contains(identifier)
    }

    private func show(_ make: () throws -> LocalNotification) async {
        do {
            await presenter.show(try make())
        } catch {
            runner.report(error, "show a notice")
        }
    }
}
