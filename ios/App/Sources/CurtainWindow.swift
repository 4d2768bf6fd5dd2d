import ThereaboutsHost
import UIKit

/// Hides the pages. It is a window of its own, so that it also hides a sheet that is open over them.
@MainActor
final class CurtainWindow {
    private let window: UIWindow
    private let hidden: UIWindow
    private let button: UIButton

    init(scene: UIWindowScene, hiding hidden: UIWindow, onUnlock: @escaping @MainActor () -> Void) {
        self.hidden = hidden
        window = UIWindow(windowScene: scene)
        button = UIButton(configuration: .filled(), primaryAction: UIAction { _ in onUnlock() })

        let controller = UIViewController()
        controller.view.backgroundColor = .systemBackground
        controller.view.addSubview(button)
        button.translatesAutoresizingMaskIntoConstraints = false
        button.centerXAnchor.constraint(equalTo: controller.view.centerXAnchor).isActive = true
        button.centerYAnchor.constraint(equalTo: controller.view.centerYAnchor).isActive = true
        window.rootViewController = controller
        window.windowLevel = .alert
    }

    func draw(_ curtain: AppLock.Curtain) {
        window.isHidden = curtain == .open
        button.isHidden = curtain != .locked
        // VoiceOver would read the pages through it, and a keyboard would type into them.
        hidden.accessibilityElementsHidden = curtain != .open
        guard curtain == .locked else { return }
        _ = hidden.endEditing(true)
        // The owner may have chosen another language since the button was last shown.
        Task {
            let title = await Running.host.agent.text("ios-unlock-button")
            button.configuration?.title = title
        }
    }
}
