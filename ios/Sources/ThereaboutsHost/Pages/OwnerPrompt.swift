import Foundation
import ThereaboutsCore

/// Holds the thread that serves a form until the main actor has asked for the phone's credential.
final class OwnerPrompt: OwnerCheck {
    private let ask: @MainActor () async -> Bool

    init(ask: @escaping @MainActor () async -> Bool) {
        self.ask = ask
    }

    func isOwner() -> Bool {
        // The prompt needs the main thread, so waiting for it there would never end.
        guard !Thread.isMainThread else { return false }
        let answer = Shared(false)
        let answered = DispatchSemaphore(value: 0)
        Task { @MainActor in
            let isOwner = await ask()
            answer.update { $0 = isOwner }
            answered.signal()
        }
        answered.wait()
        return answer.value
    }
}
