/// Work that never overlaps itself and holds off suspension. Requests that come during a run make one more run.
@MainActor
final class Chore {
    private let name: String
    private let background: any BackgroundExecution
    private let work: @MainActor () async -> Void
    private var task: Task<Void, Never>?
    private var isWanted = false

    init(_ name: String, background: any BackgroundExecution, work: @escaping @MainActor () async -> Void) {
        self.name = name
        self.background = background
        self.work = work
    }

    func request() {
        isWanted = true
        guard task?.isCancelled != false else { return }
        // An expired run may have been suspended before it finished, so the new one waits for it.
        let expired = task
        task = background.protect(name) { [self] in
            await expired?.value
            while isWanted, !Task.isCancelled {
                isWanted = false
                await work()
            }
            if !Task.isCancelled { task = nil }
        }
    }

    /// Returns once a run that began after this call has ended. If the calling task is cancelled, no run is started.
    func run() async {
        guard !Task.isCancelled else { return }
        request()
        await task?.valuePassingOnCancellation
    }
}
