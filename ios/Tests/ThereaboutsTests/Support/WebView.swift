import Foundation
import FoundationNetworking
import ThereaboutsCore
import ThereaboutsHost
import XCTest

/// Stands where the app's web view and sheets do, and notes what is asked of them.
@MainActor
final class WebView: PagesDelegate {
    enum Asked: Equatable {
        case location
        case notifications
        case settings
        case share(String)
        case textMessage(String, to: [String])
        case dial(String)
        case pick(FilePurpose)
        case save(URL)
        case map(Point)
    }

    let pages: Pages
    var location = LocationAccess.always
    var canWriteTextMessage = true
    /// Without a lock, the owner passes every prompt.
    var lock: AppLock?
    private(set) var asked: [Asked] = []
    private(set) var shown: URL?
    private let locale: Shared<SystemLocale>

    init(on phone: Phone) {
        locale = phone.locale
        pages = Pages(host: phone.host)
        pages.delegate = self
        pages.openStart()
    }

    var path: String? { PageAddress.path(of: shown) }

    /// Follows a link from the page that is shown, or sends `form` there.
    @discardableResult
    func load(_ link: String, form: String? = nil) async throws -> (head: HTTPURLResponse, text: String) {
        var request = URLRequest(url: try XCTUnwrap(URL(string: link, relativeTo: shown)).absoluteURL)
        request.httpMethod = form == nil ? "GET" : "POST"
        request.httpBody = form.map { Data($0.utf8) }
        let (head, body) = try await pages.respond(to: request)
        return (head, String(decoding: body, as: UTF8.self))
    }

    func device() async -> Device {
        Device(
            platform: .ios,
            location: location,
            notifications: true,
            runsInBackground: true,
            canLock: true,
            locale: locale.value
        )
    }

    func show(_ page: URL) { shown = page }
    func askForLocation() { asked.append(.location) }
    func askForNotifications() { asked.append(.notifications) }
    func openSettings() { asked.append(.settings) }
    func confirmOwner() async -> Bool { await lock?.confirmOwner() ?? true }
    func share(_ text: String) { asked.append(.share(text)) }
    func writeTextMessage(_ text: String, to numbers: [String]) { asked.append(.textMessage(text, to: numbers)) }
    func dial(_ address: URL) { asked.append(.dial(address.absoluteString)) }
    func pickFile(for purpose: FilePurpose) { asked.append(.pick(purpose)) }
    func save(_ file: URL) { asked.append(.save(file)) }
    func showOnMap(_ point: Point) { asked.append(.map(point)) }
}
