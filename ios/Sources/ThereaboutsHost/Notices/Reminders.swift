import Foundation
import ThereaboutsCore

/// The notifications that are left with the system, because they are due when the app may not be running.
@MainActor
final class Reminders {
    /// An app that stays awake makes a round every quarter of an hour.
    static let longestSilenceAwake: TimeInterval = 2 * 3600
    /// A suspended app may rightly not be woken for a whole night, or a quiet day.
    static let longestSilenceAtRest: TimeInterval = 24 * 3600
    private static let chooseEvery: TimeInterval = 3600

    private let runner: AgentRunner
    private let presenter: any NotificationPresenter
    private var lastChosen: TimeInterval?
    private var deadlines: [LocalNotification] = []

    init(runner: AgentRunner, presenter: any NotificationPresenter) {
        self.runner = runner
        self.presenter = presenter
    }

    /// Postpones the warning that the app has stopped waking. Each round calls this, so it fires only when rounds stop.
    func putOffWarning(under plan: SensorPlan) async {
        let wording = await runner.wording()
        let notice = WordedNotice(
            kind: .stalled, title: wording.text(id: "ios-asleep-title"), text: wording.text(id: "ios-asleep-text"),
            buttons: [], isAlarm: false)
        guard let warning = try? LocalNotification(notice).aside() else { return }
        presenter.remove(warning.identifier)
        guard plan.monitors else { return }
        let silence = plan.staysAwake ? Self.longestSilenceAwake : Self.longestSilenceAtRest
        await presenter.schedule(warning, at: runner.clock.now.time + silence)
    }

    /// The system may never run the evening's job, so the questions are chosen whenever the app is awake.
    func chooseQuestions() async {
        let uptime = runner.clock.uptime
        if let lastChosen, uptime - lastChosen < Self.chooseEvery { return }
        do {
            try await runner.run { try $0.learning().chooseQuestions(now: $1, task: $2) }
            lastChosen = uptime
        } catch {
            runner.report(error, "choose questions")
        }
    }

    /// Leaves a notification with the system for each expected arrival. The core dismisses it once word has come.
    func scheduleOverdue() async {
        do {
            var scheduled: [LocalNotification] = []
            for due in try await runner.call({ try $0.mail().scheduleOverdue(now: $1) }) {
                let notification = try LocalNotification(await runner.wording().notification(notice: due.notice))
                scheduled.append(notification)
                if !deadlines.contains(notification) { await presenter.schedule(notification, at: due.time) }
            }
            deadlines = scheduled
        } catch {
            runner.report(error, "schedule the expected arrivals")
        }
    }

    /// Leaves the evening's notification with the system, or takes it back if no question waits.
    func scheduleQuestions() async {
        do {
            guard let due = try await runner.call({ try $0.mail().scheduleQuestions(now: $1) }) else {
                return presenter.unschedule(try LocalNotification.identifier(of: .questions))
            }
            let worded = await runner.wording().notification(notice: due.notice)
            await presenter.schedule(try LocalNotification(worded), at: due.time)
        } catch {
            runner.report(error, "schedule the questions")
        }
    }
}
