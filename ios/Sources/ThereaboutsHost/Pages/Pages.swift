import Foundation
import ThereaboutsCore

#if canImport(FoundationNetworking)
import FoundationNetworking
#endif

/// What shows the pages, and does for them what only the system can.
@MainActor
public protocol PagesDelegate: AnyObject {
    func device() async -> Device
    func show(_ page: URL)
    func askForLocation()
    func askForNotifications()
    func openSettings()
    /// Asks for the phone's credential, as ``AppLock/confirmOwner()`` does. A form waits for the answer.
    func confirmOwner() async -> Bool
    func share(_ text: String)
    /// Whether the device is set up for text messages.
    var canWriteTextMessage: Bool { get }
    func writeTextMessage(_ text: String, to numbers: [String])
    /// Opens a `tel:` address. iOS asks before it calls.
    func dial(_ address: URL)
    /// Ends in ``Pages/pickerClosed(with:)``.
    func pickFile(for purpose: FilePurpose)
    /// Ends in ``Pages/pickerClosed(with:)`` too.
    func save(_ file: URL)
    func showOnMap(_ point: Point)
}

/// Serves the core's pages to a web view, or the rescue page while the database will not open.
@MainActor
public final class Pages {
    private enum Server {
        case screens(Screens)
        case rescue(Rescue)
    }

    private enum Picker {
        case opening(FilePurpose)
        case saving
    }

    public weak var delegate: (any PagesDelegate)?

    private let host: AgentHost
    private var opening: Task<Server, Never>?
    private var picker: Picker?

    /// Make one for each host: it owns the pages' worker thread and their files in transit.
    public init(host: AgentHost) {
        self.host = host
    }

    /// The reply to a request of the web view's.
    public func respond(to request: URLRequest) async throws -> (HTTPURLResponse, Data) {
        guard let url = request.url, let path = PageAddress.path(of: url) else { throw URLError(.unsupportedURL) }
        let server = await server()
        // A page can answer a pasted request, or send a position.
        if case .screens = server { await host.battery.record() }
        let clock = host.agent.clock
        let page = try await blocking(qos: .userInitiated) {
            let asked = PageRequest(path: path, form: try request.form())
            return switch server {
            case .screens(let screens): screens.serve(request: asked, now: clock.now)
            case .rescue(let rescue): rescue.serve(request: asked)
            }
        }
        let headers = Dictionary(page.headers.map { ($0.name, $0.value) }) { "\($0), \($1)" }
        let head = HTTPURLResponse(
            url: url, statusCode: Int(page.status), httpVersion: "HTTP/1.1", headerFields: headers)
        guard let head else { throw URLError(.badServerResponse) }
        return (head, page.body)
    }

    public func openStart() {
        show("/")
    }

    public func open(notice kind: NoticeKind) {
        show(pageForNotice(kind: kind))
    }

    /// Shows an invitation, for the owner to agree to.
    public func open(link: URL) async {
        guard case .screens(let screens) = await server() else { return openStart() }
        show(screens.pageForLink(link: link.absoluteString))
    }

    /// Says that the system's picker has closed, with the file that was picked or saved, or with none if cancelled.
    public func pickerClosed(with file: URL?) async {
        let closed = picker
        picker = nil
        guard let closed, let file else { return }
        switch closed {
        case .opening(let purpose): await open(file: file, for: purpose)
        case .saving: await fileSaved()
        }
    }

    /// Hands over the app's own copy of a file that the owner has picked.
    public func open(file: URL, for purpose: FilePurpose) async {
        guard case .screens(let screens) = await server() else { return openStart() }
        let clock = host.agent.clock
        let path = try? await blocking(qos: .userInitiated) {
            screens.filePicked(purpose: purpose, path: file.path, name: file.lastPathComponent, now: clock.now)
        }
        show(path ?? "/")
    }

    /// Tells the pages that the file which they offered is now where the owner keeps it.
    public func fileSaved() async {
        guard case .screens(let screens) = await server() else { return }
        let clock = host.agent.clock
        _ = try? await blocking(qos: .userInitiated) { screens.fileSaved(now: clock.now) }
    }

    /// Tells the pages of the permissions and the locale, which may have changed while the app was away.
    public func refresh() async {
        guard case .screens(let screens) = await server() else { return }
        screens.setDevice(device: await device())
    }

    private func show(_ path: String) {
        if let url = PageAddress.url(of: path) { delegate?.show(url) }
    }

    private func device() async -> Device {
        var device =
            await delegate?.device()
            ?? Device(
                platform: .ios,
                location: .notAsked,
                notifications: false,
                runsInBackground: false,
                canLock: false,
                locale: host.agent.locale()
            )
        device.savesBattery = host.system.sensors.power.battery == .low
        return device
    }

    private func server() async -> Server {
        let task = opening ?? Task { await makeServer() }
        opening = task
        return await task.value
    }

    private func makeServer() async -> Server {
        let folder = host.agent.folder
        let device = await device()
        let actions = Actions { [weak self] in self?.perform($0) }
        let prompt = OwnerPrompt { [weak self] in await self?.delegate?.confirmOwner() ?? false }
        do {
            return try await host.agent.call { [ranges = host.mapRanges] agent, _ in
                try loadBuiltInMaps()
                let files = folder.appendingPathComponent("pages").path
                let screens = try Screens(agent: agent, folder: files, device: device, host: actions)
                screens.setMapFetcher(fetcher: ranges)
                screens.setOwnerCheck(check: prompt)
                return .screens(screens)
            }
        } catch {
            host.agent.report(error, "open the pages")
            return .rescue(Rescue(folder: folder.path, trouble: Trouble(error), host: actions, locale: device.locale))
        }
    }

    func perform(_ action: HostAction) {
        switch action {
        case .askForLocation: delegate?.askForLocation()
        case .askForNotifications: delegate?.askForNotifications()
        // Background App Refresh has no prompt.
        case .askForBackground: delegate?.openSettings()
        case .takeFix: Task { await host.takeFix() }
        case .shareText(let text): delegate?.share(text)
        case .writeTextMessage(let numbers, let text) where delegate?.canWriteTextMessage == true:
            delegate?.writeTextMessage(text, to: numbers)
        // Any messenger is better than none.
        case .writeTextMessage(_, let text): delegate?.share(text)
        case .openDialler(let number):
            // iOS lets no app open an empty dialler.
            if let number, let address = URL(string: "tel:\(number)") { delegate?.dial(address) }
        // The pages do not offer it here, since the Camera app opens an invitation's code.
        case .scanCode: break
        case .pickFile(let purpose):
            picker = .opening(purpose)
            delegate?.pickFile(for: purpose)
        case .saveFile(let file):
            picker = .saving
            delegate?.save(URL(fileURLWithPath: file.path))
        case .openMapApp(let point): delegate?.showOnMap(point)
        case .reopen(let page):
            opening = nil
            host.wake()
            show(page)
        }
    }
}

private final class Actions: ThereaboutsCore.Host {
    private let handle: @MainActor (HostAction) -> Void

    init(handle: @escaping @MainActor (HostAction) -> Void) {
        self.handle = handle
    }

    func perform(action: HostAction) {
        Task { @MainActor in handle(action) }
    }
}

extension Trouble {
    init(_ error: any Error) {
        self =
            switch error {
            case AgentError.WrongKey: .lostKey
            case AgentError.Damaged: .damaged
            case AgentError.TooNew: .tooNew
            default: .passing
            }
    }
}
