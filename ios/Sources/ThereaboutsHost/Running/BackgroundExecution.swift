import Foundation

/// The two ways in which iOS lets an app run while it is not on screen.
@MainActor
public protocol BackgroundExecution {
    /// Keeps the app from being suspended until the returned closure is called, which must happen exactly once.
    func postponeSuspension(for name: String, onExpiry: @escaping @MainActor () -> Void) -> @MainActor () -> Void

    /// Asks for `job` to be launched, in place of an earlier request.
    func schedule(_ job: BackgroundJob, notBefore time: Date?)
}

/// What the system launches at a time of its own choosing. The raw values are in the app's Info.plist.
public enum BackgroundJob: String, CaseIterable, Sendable {
    /// About 30 seconds, a few times a day at best.
    case refresh = "org.thereabouts.refresh"
    /// Some minutes while the phone is idle, for the search.
    case processing = "org.thereabouts.processing"
}

/// Work in the background time that iOS grants. iOS kills an app that overruns it, so at expiry the task is ended at
/// once, without waiting for the cancelled work to finish.
@MainActor
public final class ExpiringWork {
    private(set) var task: Task<Void, Never>?
    private var finish: (@MainActor (Bool) -> Void)?

    /// `finish` is called once, with whether `work` succeeded in time.
    func start(_ work: @escaping @MainActor () async -> Bool, finish: @escaping @MainActor (Bool) -> Void) {
        self.finish = finish
        task = Task { end(succeeded: await work()) }
    }

    /// Says that the time is up.
    public func expire() {
        task?.cancel()
        end(succeeded: false)
    }

    private func end(succeeded: Bool) {
        let finish = finish
        self.finish = nil
        finish?(succeeded)
    }
}

extension BackgroundExecution {
    /// Runs `work` before the app is suspended, or cancels it. The background time is requested before this returns.
    @discardableResult
    func protect(_ name: String, _ work: @escaping @MainActor () async -> Void) -> Task<Void, Never>? {
        let borrowed = ExpiringWork()
        let giveBack = postponeSuspension(for: name) { borrowed.expire() }
        borrowed.start {
            await work()
            return true
        } finish: { _ in
            giveBack()
        }
        return borrowed.task
    }
}
