import Foundation
import ThereaboutsCore

/// Runs the agent on a phone that is asleep nearly all the time.
///
/// Whatever wakes the app, the same round follows: take a fix, read the relay, answer, send, notify, and ask to be
/// woken again. An app makes one host as it launches, and keeps it.
@MainActor
public final class AgentHost {
    private static let refreshEvery: TimeInterval = 15 * 60

    /// The way to the agent's own API.
    public private(set) lazy var agent = AgentRunner(folder: folder, system: system) { [weak self] in
        self?.hear($0)
    }

    private let folder: URL
    private let system: SystemServices
    private var observers: [UUID: AsyncStream<Event>.Continuation] = [:]
    private var nextFix: Alarm?
    /// Nil until this process has caught up once.
    private var catchUpDue: Date?

    private lazy var recorder = Recorder(runner: agent, sensors: system.sensors)
    private lazy var inbox = Inbox(runner: agent)
    private lazy var outbox = Outbox(runner: agent, background: system.background)
    private lazy var round = chore("Wake") { await $0.makeRound() }
    private lazy var planning = chore("Plan the sensors") { await $0.plan() }
    private lazy var collecting = chore("Read the relay") { await $0.inbox.collect() }
    private lazy var answering = chore("Answer requests") { await $0.answer() }
    private lazy var notifying = chore("Notify") { await $0.notify() }

    /// The install lives in `folder`. Nothing runs until ``start()``.
    public init(folder: URL, system: SystemServices) {
        self.folder = folder
        self.system = system
    }

    /// Call it at every launch: iOS hands over the event that launched the app only once the sensors run again.
    public func start() {
        system.sensors.start { [weak self] event in
            self?.recorder.note(event)
            // Not behind a round that is waiting for a fix: the owner may have taken the access away.
            self?.planning.request()
            self?.wake()
        }
        wake()
    }

    /// Makes a round. Call it when the phone has been unlocked, since the database may not have opened before.
    public func wake() {
        round.request()
    }

    /// Whether the app is on screen. While it is, requests are answered as they come.
    public var isInForeground = false {
        didSet {
            guard isInForeground != oldValue else { return }
            recorder.isInForeground = isInForeground
            inbox.isInForeground = isInForeground
            planning.request()
            wake()
        }
    }

    /// Says that the phone has another way to the internet, so that whatever failed is worth trying at once.
    public func networkChanged() {
        inbox.closeStreams()
        wake()
    }

    /// Does a job that the system has launched. `completion` is called once, at expiry at the latest.
    public func perform(_ job: BackgroundJob, completion: @escaping @MainActor (Bool) -> Void) -> ExpiringWork {
        // First, so that a job that is cut short is not the last.
        scheduleJobs()
        let work = ExpiringWork()
        work.start(
            { [self] in
                await round.run()
                return job == .processing || isCatchUpDue ? await catchUp() : !Task.isCancelled
            },
            finish: completion
        )
        return work
    }

    /// Does what a button of a notification says, and tells the owner if that fails.
    public func perform(_ action: NoticeAction, about kind: NoticeKind) {
        system.background.protect("Act on a notice") { [self] in
            await takeFix()
            do {
                try await agent.call { try $0.mail().actOn(action: action, now: $1) }
                await outbox.sending.run()
            } catch {
                let wording = await agent.wording()
                let title = wording.text(id: "host-not-sent")
                await show(WordedNotice(kind: kind, title: title, text: wording.explain(error), buttons: []))
            }
        }
    }

    /// Records a fresh, precise fix if it can, as is worth doing before `sendNow`.
    public func takeFix() async {
        await planning.run()
        await recorder.takeFix(gps: true)
    }

    /// Each change from now on, for an app with screens of its own.
    public func events() -> AsyncStream<Event> {
        let id = UUID()
        let (events, observer) = AsyncStream<Event>.makeStream()
        observers[id] = observer
        observer.onTermination = { [weak self] _ in Task { @MainActor in self?.observers[id] = nil } }
        return events
    }

    private func hear(_ event: Event) {
        switch event {
        case .requestWaiting: answering.request()
        case .outbox: outbox.sending.request()
        case .subscriptions: collecting.request()
        case .settings: wake()
        case .log, .contacts: notifying.request()
        case .policy, .history, .questions, .suggestions: break
        }
        for observer in observers.values {
            observer.yield(event)
        }
    }

    private func makeRound() async {
        scheduleJobs()
        await planning.run()
        await agent.attempt("open the database") { agent, _ in agent.mail().retryNow() }
        async let collected: Void = collecting.run()
        await recorder.takeFix()
        await collected
        await answering.run()
        await planning.run()
        await notifying.run()
        await outbox.sending.run()
    }

    private func plan() async {
        await recorder.review()
        nextFix?.cancel()
        nextFix = recorder.interval.map { interval in
            system.clock.alarm(at: system.clock.now.time + interval) { [weak self] in self?.wake() }
        }
    }

    private func answer() async {
        if await agent.attempt("look at requests", { try $0.mail().wantsFix(now: $1) }) == true {
            await recorder.takeFix(gps: true)
        }
        // A request can wait for the next wake, and an answer cannot.
        guard !Task.isCancelled else { return }
        await agent.attempt("answer requests") { try $0.mail().answerRequests(now: $1) }
    }

    private func notify() async {
        for notice in await agent.attempt("take notices", { try $0.mail().takeNotices(now: $1) }) ?? [] {
            await show(agent.wording().notification(notice: notice))
        }
    }

    private func show(_ notice: WordedNotice) async {
        do {
            await system.notifications.show(try LocalNotification(notice))
        } catch {
            agent.report(error, "show a notice")
        }
    }

    private var isCatchUpDue: Bool { catchUpDue ?? .distantPast <= system.clock.now.time }

    private func catchUp() async -> Bool {
        do {
            catchUpDue = try await agent.run { agent, now, handle in
                try agent.catchUp(now: now, task: handle)
                return try agent.mail().nextQuestionTime(now: now)
            }
        } catch {
            agent.report(error, "catch up")
            return false
        }
        scheduleJobs()
        await notifying.run()
        return true
    }

    private func scheduleJobs() {
        system.background.schedule(.refresh, notBefore: system.clock.now.time + Self.refreshEvery)
        system.background.schedule(.processing, notBefore: catchUpDue)
    }

    private func chore(_ name: String, _ work: @escaping @MainActor (AgentHost) async -> Void) -> Chore {
        Chore(name, background: system.background) { [weak self] in
            if let self { await work(self) }
        }
    }
}
